#include "workbench/view/prompt.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { KIND_TYPED = '>', KIND_RESULT = '=', KIND_ERROR = '!' };
enum { PAGE_ROWS = 8, WHEEL_ROWS = 3, LEAD = 2 * UI_CHAR };

#define TRANSCRIPT_MAX (64 * KIB)

void prompt_free(Prompt *prompt) {
    for (int i = 0; i < prompt->history_count; i++) free(prompt->history[i]);
    buffer_free(&prompt->transcript);
    *prompt = (Prompt){0};
}

/* A huge result keeps its start, and the oldest lines make room for it. */
static void transcribe(Prompt *prompt, char kind, Bytes text) {
    Buffer *transcript = &prompt->transcript;
    bool cut = text.size > TRANSCRIPT_MAX / 4;
    TextLines lines = text_lines(cut ? (Bytes){text.data, TRANSCRIPT_MAX / 4} : text);
    for (Bytes line; text_next_line(&lines, &line);) {
        buffer_format(transcript, "%c%.*s\n", kind, BYTES_ARGS(line));
    }
    if (cut) buffer_format(transcript, "%c…\n", kind);
    if (transcript->size <= TRANSCRIPT_MAX) return;
    const uint8_t *from = transcript->data + transcript->size - TRANSCRIPT_MAX;
    from = (const uint8_t *)memchr(from, '\n', TRANSCRIPT_MAX) + 1;
    size_t kept = (size_t)(transcript->data + transcript->size - from);
    memmove(transcript->data, from, kept);
    buffer_truncate(transcript, kept);
}

static void remember(Prompt *prompt, const char *text) {
    if (prompt->history_count > 0 && strcmp(prompt->history[0], text) == 0) return;
    if (prompt->history_count == PROMPT_HISTORY) free(prompt->history[--prompt->history_count]);
    memmove(prompt->history + 1, prompt->history, (size_t)prompt->history_count++ * sizeof(char *));
    prompt->history[0] = memory_copy_text(text);
}

static void recall(Prompt *prompt, int recalled) {
    if (recalled < 0 || recalled > prompt->history_count) return;
    if (prompt->recalled == 0) prompt->draft = prompt->line;
    prompt->recalled = recalled;
    line_edit_set(&prompt->line, recalled ? prompt->history[recalled - 1] : prompt->draft.text);
}

static bool submit(Prompt *prompt, Workbench *workbench) {
    const char *code = prompt->line.text;
    if (text_trim(bytes_of(code)).size == 0) return false;
    Buffer result = {0};
    bool ran = workbench_evaluate(workbench, code, &result);
    remember(prompt, code);
    transcribe(prompt, KIND_TYPED, bytes_of(code));
    transcribe(prompt, ran ? KIND_RESULT : KIND_ERROR, buffer_bytes(&result));
    buffer_free(&result);
    line_edit_set(&prompt->line, "");
    prompt->recalled = prompt->scroll = 0;
    return ran;
}

bool prompt_event(Prompt *prompt, Workbench *workbench, const HostEvent *event) {
    if (event->type == EVENT_TEXT) {
        line_edit_insert(&prompt->line, event->text);
    } else if (event->type == EVENT_WHEEL) {
        prompt->scroll += event->y * WHEEL_ROWS;
    } else if (key_is_enter(event->key)) {
        return submit(prompt, workbench);
    } else if (event->key == KEY_UP || event->key == KEY_DOWN) {
        recall(prompt, prompt->recalled + (event->key == KEY_UP ? 1 : -1));
    } else if (event->key == KEY_PAGE_UP || event->key == KEY_PAGE_DOWN) {
        prompt->scroll += event->key == KEY_PAGE_UP ? PAGE_ROWS : -PAGE_ROWS;
    } else if (event_is_shortcut(event, 'l')) {
        buffer_truncate(&prompt->transcript, 0);
    } else {
        line_edit_key(&prompt->line, event);
    }
    return false;
}

static void draw_row(Ui *ui, int x, int y, uint8_t color, Bytes row) {
    for (; row.size > 0; x += UI_CHAR) {
        Bytes character = utf8_take(&row, 1);
        if (character.data[0] > ' ') ui_text(ui, x, y, color, "%.*s", BYTES_ARGS(character));
    }
}

/* Draws the rows from `first` on that fit the area, and returns how many there are in all. */
static int draw_transcript(const Prompt *prompt, Ui *ui, Rect area, int first) {
    int columns = int_max((area.width - LEAD) / UI_CHAR, 1), row = 0;
    TextLines lines = text_lines(buffer_bytes(&prompt->transcript));
    for (Bytes line; text_next_line(&lines, &line);) {
        uint8_t kind = utf8_take(&line, 1).data[0];
        uint8_t color = kind == KIND_TYPED   ? UI_MUTED
                        : kind == KIND_ERROR ? UI_ERROR_LIGHT
                                             : UI_COOL_LIGHT;
        for (bool start = true; start || line.size > 0; start = false, row++) {
            Bytes part = utf8_take(&line, columns);
            int y = (row - first) * UI_LINE;
            if (y < 0 || y + UI_LINE > area.height) continue;
            if (start && kind == KIND_TYPED) ui_text(ui, area.x, area.y + y, UI_FAINT, ">");
            draw_row(ui, area.x + LEAD, area.y + y, color, part);
        }
    }
    return row;
}

static void draw_line(const LineEdit *line, Ui *ui, Rect place) {
    int caret;
    Bytes shown = line_edit_view(line, int_max((place.width - LEAD) / UI_CHAR, 1), &caret);
    ui_text(ui, place.x, place.y, UI_ACCENT, ">");
    draw_row(ui, place.x + LEAD, place.y, UI_BRIGHT, shown);
    ui_fill(ui, (Rect){place.x + LEAD + caret * UI_CHAR - 1, place.y - 1, 1, UI_LINE}, UI_ACCENT);
}

void prompt_draw(Prompt *prompt, Ui *ui, Rect area) {
    ui_fill(ui, area, UI_INK);
    ui_fill(ui, (Rect){area.x, area.y, area.width, 1}, UI_EDGE);
    Rect inner = rect_inset(area, UI_PAD);
    draw_line(&prompt->line, ui,
              (Rect){inner.x, inner.y + inner.height - UI_LINE + 3, inner.width, UI_LINE});

    int rows = int_max(inner.height / UI_LINE - 1, 0);
    Rect above = {inner.x, inner.y + inner.height - (rows + 1) * UI_LINE, inner.width,
                  rows * UI_LINE};
    int total = draw_transcript(prompt, ui, (Rect){.width = inner.width}, 0);
    prompt->scroll = int_clamp(prompt->scroll, 0, int_max(total - rows, 0));
    draw_transcript(prompt, ui, above, total - rows - prompt->scroll);
    if (total == 0) {
        ui_paragraph(ui, above, UI_FAINT,
                     bytes_of("Lua, run in the paused game. Top-level locals are in scope.\n"
                              "Up and Down recall lines; Esc closes."));
    }
}
