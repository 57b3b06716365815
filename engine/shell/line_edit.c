#include "shell/line_edit.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

void line_edit_insert(LineEdit *line, const char *text) {
    for (Bytes rest = bytes_of(text); rest.size > 0;) {
        uint32_t character = utf8_next(&rest);
        char encoded[UTF8_MAX_BYTES];
        size_t size = utf8_encode(character < ' ' ? ' ' : character, encoded);
        if (line->size + size > LINE_EDIT_MAX) return;
        char *at = line->text + line->caret;
        memmove(at + size, at, line->size - line->caret + 1);
        memcpy(at, encoded, size);
        line->size += size;
        line->caret += size;
    }
}

void line_edit_set(LineEdit *line, const char *text) {
    *line = (LineEdit){0};
    line_edit_insert(line, text);
}

static bool in_word(char byte) {
    return byte & 0x80 || byte == '_' || isalnum((unsigned char)byte);
}

static size_t before_caret(const LineEdit *line, bool word) {
    size_t at = line->caret;
    if (!word) {
        while (at > 0 && utf8_continues(line->text[--at])) continue;
        return at;
    }
    while (at > 0 && !in_word(line->text[at - 1])) at--;
    while (at > 0 && in_word(line->text[at - 1])) at--;
    return at;
}

static size_t after_caret(const LineEdit *line, bool word) {
    size_t at = line->caret;
    if (!word) {
        while (at < line->size && utf8_continues(line->text[++at])) continue;
        return at;
    }
    while (at < line->size && !in_word(line->text[at])) at++;
    while (at < line->size && in_word(line->text[at])) at++;
    return at;
}

static void erase(LineEdit *line, size_t from, size_t to) {
    memmove(line->text + from, line->text + to, line->size - to + 1);
    line->size -= to - from;
    line->caret = from;
}

bool line_edit_key(LineEdit *line, const HostEvent *event) {
    bool word = event->modifiers & MODIFIER_CTRL;
    if (event->key == KEY_LEFT) {
        line->caret = before_caret(line, word);
    } else if (event->key == KEY_RIGHT) {
        line->caret = after_caret(line, word);
    } else if (event->key == KEY_HOME || event_is_shortcut(event, 'a')) {
        line->caret = 0;
    } else if (event->key == KEY_END || event_is_shortcut(event, 'e')) {
        line->caret = line->size;
    } else if (event->key == KEY_BACKSPACE || event_is_shortcut(event, 'w')) {
        erase(line, before_caret(line, word), line->caret);
    } else if (event->key == KEY_DELETE) {
        erase(line, line->caret, after_caret(line, word));
    } else if (event_is_shortcut(event, 'u')) {
        erase(line, 0, line->caret);
    } else if (event_is_shortcut(event, 'k')) {
        erase(line, line->caret, line->size);
    } else {
        return false;
    }
    return true;
}

Bytes line_edit_view(const LineEdit *line, int columns, int *caret) {
    Bytes text = bytes_of(line->text);
    int before = utf8_length((Bytes){text.data, line->caret});
    *caret = int_clamp(columns - 1, 0, before);
    utf8_take(&text, before - *caret);
    return utf8_take(&text, columns);
}
