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
    completion_free(&prompt->completion);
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

static bool take_back(Prompt *prompt, Workbench *workbench) {
    bool done = workbench_take_back_line(workbench);
    transcribe(prompt, done ? KIND_RESULT : KIND_ERROR,
               bytes_of(done ? "The game is back to before the last line that changed it."
                             : "There is no line to take back."));
    prompt->scroll = 0;
    return done;
}

/* Puts so many bytes of an offer in place of what the line has of the name. */
static void write_offer(Prompt *prompt, int index, size_t size) {
    Completion *completion = &prompt->completion;
    for (; completion->typed > 0; completion->typed--)
        line_edit_key(&prompt->line, &(HostEvent){.key = KEY_BACKSPACE});
    size_t start = prompt->line.caret;
    char *name = memory_copy(completion->offers[index], size);
    line_edit_insert(&prompt->line, name);
    free(name);
    completion->typed = prompt->line.caret - start;
}

/* The first Tab writes what all the names share, and the next ones go through them. */
static void complete(Prompt *prompt, Workbench *workbench, int way) {
    Completion *completion = &prompt->completion;
    int count = completion->count;
    if (count > 1) {
        prompt->offered = (int_max(prompt->offered, way > 0 ? -1 : 0) + way + count) % count;
        write_offer(prompt, prompt->offered, strlen(completion->offers[prompt->offered]));
        return;
    }
    const TopNames *names = workbench_names(workbench, &(Error){0});
    if (!names) return;
    completion_find(completion, names,
                    (Bytes){(const uint8_t *)prompt->line.text, prompt->line.caret});
    prompt->offered = -1;
    if (completion->count > 0) write_offer(prompt, 0, completion->shared);
}

void prompt_paste(Prompt *prompt, const char *text) {
    completion_free(&prompt->completion);
    line_edit_insert(&prompt->line, text);
}

bool prompt_event(Prompt *prompt, Workbench *workbench, const HostEvent *event) {
    if (event_is_key(event, KEY_TAB)) {
        complete(prompt, workbench, event->modifiers & MODIFIER_SHIFT ? -1 : 1);
        return false;
    }
    if (event->key != KEY_LEFT_SHIFT && event->key != KEY_RIGHT_SHIFT)
        completion_free(&prompt->completion);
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
    } else if (event_is_shortcut(event, 'z')) {
        if (prompt->line.size == 0) return take_back(prompt, workbench);
        line_edit_set(&prompt->line, "");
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

/* As many as fit in a row, and always the one that the line has. */
static void draw_offers(const Prompt *prompt, Ui *ui, Rect row) {
    const Completion *completion = &prompt->completion;
    int first = int_max(prompt->offered, 0), right = row.x + row.width - LEAD;
    for (int room = row.width - 2 * LEAD - ui_text_width(completion->offers[first]); first > 0;
         first--) {
        room -= ui_text_width(completion->offers[first - 1]) + LEAD;
        if (room < 0) break;
    }
    ui_fill(ui, (Rect){row.x, row.y - 2, row.width, UI_LINE}, UI_PANEL);
    for (int i = first, x = row.x + LEAD; i < completion->count; i++) {
        const char *name = completion->offers[i];
        bool fits = i == first || x + ui_text_width(name) <= right;
        x = ui_text(ui, x, row.y, i == prompt->offered ? UI_ACCENT : UI_TEXT, "%s",
                    fits ? name : "…") +
            LEAD;
        if (!fits) break;
    }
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
    if (prompt->completion.count > 1 && rows > 0) {
        above.height = --rows * UI_LINE;
        draw_offers(prompt, ui, (Rect){above.x, above.y + above.height + 2, above.width, UI_LINE});
    }
    int total = draw_transcript(prompt, ui, (Rect){.width = inner.width}, 0);
    prompt->scroll = int_clamp(prompt->scroll, 0, int_max(total - rows, 0));
    draw_transcript(prompt, ui, above, total - rows - prompt->scroll);
    if (total == 0) {
        ui_paragraph(ui, above, UI_FAINT,
                     bytes_of("Lua, run in the paused game. Top-level locals are in scope.\n"
                              "Tab completes a name; Up recalls a line; Esc closes."));
    }
}
