#include "shell/question.h"

#include "shell/dialog.h"
#include "shell/pages.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>

#define CAPITALS '\t'
#define RUB_OUT '\b'

static const char KEYS[] = "abcdefghijklm\b"
                           "nopqrstuvwxyz\t"
                           "1234567890-_! ";

enum {
    KEY_COLUMNS = 14,
    KEY_ROWS = 3,
    ROW = 14, /* the height of an answer or a key, with its gap */
    DOUBLE_CLICK_TICKS = FRAME_RATE / 3,
};

/* ---- Answering ---- */

static void set_open(Question *self, bool open) {
    self->open = open;
    shell_show(self->shell, self->shell->page); /* what was pressed here reaches nothing else */
}

static void start_editing(Question *self, bool erasing) {
    if (self->line_selected && erasing) line_edit_set(&self->line, "");
    self->line_selected = false;
    self->complaint.message[0] = '\0';
}

static void type(Question *self, const char *text) {
    start_editing(self, true);
    line_edit_insert(&self->line, text);
}

static bool edit(Question *self, const HostEvent *event) {
    if (!line_edit_key(&self->line, event)) return false;
    start_editing(self, event->key == KEY_BACKSPACE || event->key == KEY_DELETE);
    return true;
}

static char character_of(const Question *self, int key) {
    return (char)(self->capitals ? toupper(KEYS[key]) : KEYS[key]);
}

static void press_focused(Question *self) {
    if (self->focus < self->count) {
        Answer answer = self->answers[self->focus];
        set_open(self, false);
        if (answer.choose) answer.choose(self->user, answer.value);
        return;
    }
    char key = character_of(self, self->focus - self->count);
    if (key == CAPITALS) {
        self->capitals = !self->capitals;
    } else if (key == RUB_OUT) {
        edit(self, &(HostEvent){.type = EVENT_KEY, .key = KEY_BACKSPACE, .down = true});
    } else {
        type(self, (char[]){key, '\0'});
    }
}

/* Up and down go round the answers and then `key_rows` rows of keys, which stand above them. */
static void move_focus(Question *self, Move move, int key_rows) {
    int key = self->focus - self->count, rows = self->count + key_rows;
    int row = key < 0 ? self->focus : self->count + key / KEY_COLUMNS;
    int column = key < 0 ? 0 : key % KEY_COLUMNS;
    row = (row + rows + (move == MOVE_DOWN) - (move == MOVE_UP)) % rows;
    column = (column + KEY_COLUMNS + (move == MOVE_RIGHT) - (move == MOVE_LEFT)) % KEY_COLUMNS;
    self->focus =
        row < self->count ? row : self->count + (row - self->count) * KEY_COLUMNS + column;
}

static void follow_move(Question *self, Move move, int key_rows) {
    if (move == MOVE_BACK) {
        set_open(self, false);
    } else if (self->count == 0) {
        return;
    } else if (move == MOVE_ACCEPT) {
        press_focused(self);
    } else {
        move_focus(self, move, key_rows);
    }
}

/* With a keyboard there is no use for the keys on the screen, so the focus leaves them. */
static void on_key(Question *self, const HostEvent *event) {
    if (self->focus >= self->count) self->focus = 0;
    if (self->has_line && event_is_shortcut(event, 'v') && self->shell->hooks.clipboard) {
        char *text = self->shell->hooks.clipboard();
        type(self, text);
        free(text);
    } else if (self->has_line && event_is_shortcut(event, 'a')) {
        line_edit_key(&self->line, &(HostEvent){.key = KEY_END});
        self->line_selected = true;
    } else if (!self->has_line || !(edit(self, event) || key_types(event->key))) {
        Move move = event->key == KEY_TAB ? MOVE_DOWN : pages_key_move(self->shell, event->key);
        if (!event->repeat || move == MOVE_UP || move == MOVE_DOWN) follow_move(self, move, 0);
    }
}

/* ---- Places ---- */

static int keys_height(const Question *self) {
    return self->has_line ? KEY_ROWS * ROW + DIALOG_GAP : 0;
}

/* A line has room under it for a complaint, so that nothing moves when there is one. */
static int height_of(const Question *self) {
    int line = self->has_line ? DIALOG_FIELD + 2 * UI_LINE + 2 * DIALOG_GAP : 0;
    return dialog_text_height(&self->shell->ui, self->text.message) + line + keys_height(self) +
           self->count * ROW + DIALOG_GAP;
}

static int choices(const Question *self) {
    return self->count + (self->has_line ? KEY_ROWS * KEY_COLUMNS : 0);
}

/* Of an answer or a key, numbered as the focus is. */
static Rect place_of(const Question *self, int index) {
    Rect inside = dialog_inside(&self->shell->ui, height_of(self));
    int top = inside.y + inside.height - self->count * ROW, key = index - self->count;
    if (key < 0) return (Rect){inside.x, top + index * ROW, inside.width, ROW - 1};
    int column = key % KEY_COLUMNS, left = inside.width * column / KEY_COLUMNS;
    return (Rect){inside.x + left, top - keys_height(self) + key / KEY_COLUMNS * ROW,
                  inside.width * (column + 1) / KEY_COLUMNS - left - 1, ROW - 1};
}

/* The second half of a double click must not answer the question that the first half opened. */
static bool is_second_click(const Question *self, const HostEvent *event) {
    return self->ticks_since_click < DOUBLE_CLICK_TICKS &&
           abs(event->x - self->last_click.x) + abs(event->y - self->last_click.y) <= UI_PAD;
}

static void on_pointer(Question *self, const HostEvent *event) {
    bool clicked = event_is_click(event);
    int scale = self->shell->ui.scale;
    for (int i = 0; i < choices(self); i++) {
        if (!rect_has(place_of(self, i), event->x / scale, event->y / scale)) continue;
        if (i < self->count && is_second_click(self, event)) return;
        /* A pointer that strays over Cancel must not take Enter from someone who is typing. */
        if (clicked || !self->has_line) self->focus = i;
        if (clicked) press_focused(self);
        return;
    }
}

/* ---- The shell's part ---- */

static bool on_event(void *user, const HostEvent *event) {
    Question *self = user;
    bool taken = self->open && event->type != EVENT_CLOSE;
    if (taken && event->type == EVENT_KEY && event->down) on_key(self, event);
    if (taken && event->type == EVENT_TEXT && self->has_line) type(self, event->text);
    if (taken && (event->type == EVENT_POINTER_MOVE || event_is_click(event)))
        on_pointer(self, event);
    if (event_is_click(event)) {
        self->last_click = *event;
        self->ticks_since_click = 0;
    }
    return taken;
}

static bool tick(void *user) {
    Question *self = user;
    self->ticks_since_click = int_min(self->ticks_since_click + 1, DOUBLE_CLICK_TICKS);
    if (self->shell->page == PAGE_MENU) self->open = false;
    if (!self->open || self->shell->page != PAGE_GAME) return false;
    Move move = pages_pad_move(self->shell);
    if (move != MOVE_NONE) follow_move(self, move, self->has_line ? KEY_ROWS : 0);
    return move != MOVE_NONE;
}

static bool typing(void *user) {
    const Question *self = user;
    return self->open && self->has_line;
}

static void draw_choice(const Question *self, Ui *ui, int index) {
    Rect place = place_of(self, index);
    bool focused = index == self->focus;
    uint8_t ink = focused ? UI_INK : UI_BRIGHT;
    int y = place.y + 3;
    ui_round(ui, place, focused ? UI_ACCENT : UI_RAISED);
    if (index < self->count) {
        const Answer *answer = &self->answers[index];
        const char *note = answer->note ? answer->note : "";
        ui_text(ui, place.x + UI_PAD, y, ink, "%s", answer->label);
        ui_text(ui, place.x + place.width - UI_PAD - ui_text_width(note), y,
                focused ? UI_EDGE : UI_MUTED, "%s", note);
        return;
    }
    char key[] = {character_of(self, index - self->count), '\0'};
    const char *label = *key == RUB_OUT ? "←" : *key == CAPITALS ? "Aa" : key;
    ui_text(ui, place.x + (place.width - ui_text_width(label) + 1) / 2, y, ink, "%s", label);
}

static void draw(void *user, Ui *ui, Scene *scene) {
    (void)scene;
    const Question *self = user;
    if (!self->open || self->shell->page != PAGE_GAME) return;
    Dialog dialog = dialog_begin(ui, self->title, self->edge, height_of(self));
    dialog_text(&dialog, UI_TEXT, self->text.message);
    if (self->has_line) {
        dialog_field(ui, dialog_row(&dialog, DIALOG_FIELD), &self->line, self->line_selected);
        ui_paragraph(ui, dialog_row(&dialog, 2 * UI_LINE), UI_ERROR_LIGHT,
                     bytes_of(self->complaint.message));
    }
    for (int i = 0; i < choices(self); i++) draw_choice(self, ui, i);
}

void question_init(Question *self, Shell *shell, void *user) {
    *self = (Question){.shell = shell, .user = user, .ticks_since_click = DOUBLE_CLICK_TICKS};
    shell_add_part(shell, &(ShellPart){.user = self,
                                       .event = on_event,
                                       .tick = tick,
                                       .covering = &self->open,
                                       .typing = typing,
                                       .draw = draw});
}

/* ---- Asking ---- */

void question_ask(Question *self, NoticeKind kind, const char *title, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(&self->text, format, arguments);
    va_end(arguments);
    self->title = title;
    self->edge = kind == NOTICE_TROUBLE ? UI_ERROR : UI_EDGE;
    self->complaint.message[0] = '\0';
    self->count = self->focus = 0;
    self->has_line = self->capitals = false;
    shell_dismiss_notice(self->shell);
    set_open(self, true);
}

void question_add(Question *self, Answer answer) {
    assert(self->count < QUESTION_MAX_ANSWERS);
    self->answers[self->count++] = answer;
}

void question_add_line(Question *self, const char *text) {
    line_edit_set(&self->line, text);
    self->has_line = self->line_selected = true;
}

void question_refuse(Question *self, const Error *complaint) {
    self->complaint = *complaint;
    set_open(self, true);
}
