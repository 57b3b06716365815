#include "api/reference.h"

#include "api/api.h"
#include "base/spelling.h"
#include "base/text.h"

#include <string.h>

extern const ApiArea API_CALLBACKS;

enum { TEXT_WIDTH = 96 };

/* "flip?: boolean" has the name "flip?". */
static Bytes name_of(Bytes parameter) {
    const uint8_t *colon = memchr(parameter.data, ':', parameter.size);
    return (Bytes){parameter.data, colon ? (size_t)(colon - parameter.data) : parameter.size};
}

static void add_call(const ApiEntry *entry, bool mark_optional, Buffer *out) {
    buffer_format(out, "%s(", entry->name);
    Bytes list = bytes_of(entry->parameters);
    for (Bytes parameter; api_next_item(&list, &parameter);) {
        Bytes name = name_of(parameter);
        if (!mark_optional && name.data[name.size - 1] == '?') name.size--;
        buffer_format(out, "%.*s%s", BYTES_ARGS(name), list.size ? ", " : "");
    }
    buffer_format(out, ")");
}

/* ---- Text ---- */

static void add_full_entry(const ApiEntry *entry, Buffer *out) {
    const char *returns = entry->returns;
    buffer_format(out, "%s(%s)%s%s\n    %s\n", entry->name, entry->parameters,
                  returns[0] ? " -> " : "", returns, entry->help);
}

static void add_wrapped(Bytes paragraph, Buffer *out) {
    size_t column = 0;
    for (Bytes word; text_next_word(&paragraph, &word); column += word.size + 1) {
        if (column > 0 && column + word.size > TEXT_WIDTH) {
            buffer_format(out, "\n");
            column = 0;
        }
        buffer_format(out, "%s%.*s", column ? " " : "  ", BYTES_ARGS(word));
    }
    buffer_format(out, "\n");
}

static void add_text_area(const ApiArea *area, Buffer *out) {
    buffer_format(out, "%s%s\n", out->size ? "\n" : "", area->title);
    TextLines lines = text_lines(bytes_of(area->introduction));
    for (Bytes line; text_next_line(&lines, &line);) {
        if (line.size > 0 && line.data[0] == '|') {
            buffer_format(out, "  %.*s\n", BYTES_ARGS(line));
        } else {
            add_wrapped(line, out);
        }
    }
    buffer_format(out, "\n");
    for (const ApiEntry *entry = area->entries; entry->name; entry++) {
        size_t start = out->size;
        buffer_format(out, "  ");
        add_call(entry, true, out);
        buffer_format(out, "%*s%s\n", int_max(44 - (int)(out->size - start), 2), "", entry->help);
    }
}

/* "Terrain:dig" has the short name "dig". */
static const char *short_name(const char *name) {
    const char *mark = strpbrk(name, ".:");
    return mark ? mark + 1 : name;
}

typedef enum { BY_NAME, BY_AREA, BY_SHORT_NAME, BY_OWNER, BY_AREA_WORD, MATCH_KINDS } Match;

static bool area_matches(const ApiArea *area, const char *topic, Match match) {
    if (match == BY_AREA) return !topic || text_is_word(bytes_of(area->title), topic);
    Bytes title = bytes_of(area->title);
    for (Bytes word; match == BY_AREA_WORD && text_next_word(&title, &word);) {
        if (text_is_word(word, topic)) return true;
    }
    return false;
}

static bool matches(const ApiEntry *entry, const char *topic, Match match) {
    size_t size = strlen(topic);
    switch (match) {
    case BY_NAME: return strcmp(entry->name, topic) == 0;
    case BY_SHORT_NAME: return text_is_word(bytes_of(short_name(entry->name)), short_name(topic));
    case BY_OWNER:
        return text_opens_with(bytes_of(entry->name), topic) &&
               short_name(entry->name) == entry->name + size + 1;
    default: return false;
    }
}

bool reference_as_text(const char *topic, Buffer *out) {
    for (Match match = 0; match < MATCH_KINDS && out->size == 0; match++) {
        for (const ApiArea *const *area = API_AREAS; *area; area++) {
            if (area_matches(*area, topic, match)) add_text_area(*area, out);
            for (const ApiEntry *entry = (*area)->entries; topic && entry->name; entry++) {
                if (matches(entry, topic, match)) add_full_entry(entry, out);
            }
        }
    }
    return out->size > 0;
}

static bool mentions(const char *name, const char *topic) {
    while (*name && !text_opens_with(bytes_of(name), topic)) name++;
    return *name;
}

void reference_suggest(const char *topic, Buffer *out) {
    for (const ApiArea *const *area = API_AREAS; *area; area++) {
        for (const ApiEntry *entry = (*area)->entries; entry->name; entry++) {
            if (spelling_is_close(topic, short_name(entry->name)) ||
                (strlen(topic) > 2 && mentions(entry->name, topic))) {
                buffer_format(out, "%s%s", out->size ? ", " : "", entry->name);
            }
        }
    }
}

/* ---- Markdown ---- */

static void add_cell(const char *text, Buffer *out) {
    for (; *text; text++) buffer_format(out, *text == '|' ? "\\%c" : "%c", *text);
}

void reference_as_markdown(Buffer *out) {
    buffer_format(out,
                  "# API\n\n"
                  "Every function that a cart can call. `cairn api NAME` gives one with its types, "
                  "and `cairn api --markdown` writes this page.\n\n"
                  "A `?` marks an optional argument. Durations are in frames. A wrong type is an "
                  "error that names the function and the argument.\n");
    for (const ApiArea *const *area = API_AREAS; *area; area++) {
        buffer_format(out, "\n## %s\n\n%s\n\n| Call | Returns | Does |\n| --- | --- | --- |\n",
                      (*area)->title, (*area)->introduction);
        for (const ApiEntry *entry = (*area)->entries; entry->name; entry++) {
            buffer_format(out, "| `");
            add_call(entry, true, out);
            const char *tick = entry->returns[0] ? "`" : "";
            buffer_format(out, "` | %s", tick);
            add_cell(entry->returns, out);
            buffer_format(out, "%s | ", tick);
            add_cell(entry->help, out);
            buffer_format(out, " |\n");
        }
    }
}

/* ---- Definitions ---- */

static void declare_owner(const char *name, Buffer *out) {
    int size = (int)strcspn(name, ".:");
    if (!name[size] || text_starts_with(name, "math.")) return;
    Buffer line = {0};
    buffer_format(&line, "\n%s%.*s = {}\n", name[size] == ':' ? "local " : "", size, name);
    if (!strstr(buffer_text(out), buffer_text(&line))) {
        if (name[size] == ':') buffer_format(out, "\n---@class %.*s", size, name);
        buffer_append(out, line.data, line.size);
    }
    buffer_free(&line);
}

static void add_definition(const ApiEntry *entry, Buffer *out) {
    declare_owner(entry->name, out);
    buffer_format(out, "\n---%s\n", entry->help);
    Bytes list = bytes_of(entry->parameters);
    for (Bytes item; api_next_item(&list, &item);) {
        Bytes name = name_of(item), type = bytes_of(" any");
        if (name.size < item.size)
            type = (Bytes){item.data + name.size + 1, item.size - name.size - 1};
        buffer_format(out, "---@param %.*s%.*s\n", BYTES_ARGS(name), BYTES_ARGS(type));
    }
    list = bytes_of(entry->returns);
    for (Bytes item; api_next_item(&list, &item);) {
        buffer_format(out, "---@return %.*s\n", BYTES_ARGS(item));
    }
    buffer_format(out, "function ");
    add_call(entry, false, out);
    buffer_format(out, " end\n");
}

void reference_add_definitions(const ApiArea *area, Buffer *out) {
    for (const ApiEntry *entry = area->entries; entry->name; entry++) add_definition(entry, out);
}

void reference_as_definitions(Buffer *out) {
    buffer_format(out, "---@meta\n-- Cairn's API, for the Lua language server. "
                       "`cairn api --definitions` writes it.\n\n---@alias Button ");
    for (Button button = 0; button < BUTTON_OWN; button++) {
        buffer_format(out, "\"%s\"|", button_name(NULL, button));
    }
    buffer_format(out, "string\n"); /* for a cart's own */
    for (const ApiArea *const *area = API_AREAS; *area; area++) {
        if (*area != &API_CALLBACKS) reference_add_definitions(*area, out);
    }
}
