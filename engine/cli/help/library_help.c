#include "cli/help/library_help.h"

#include "base/text.h"
#include "libraries/libraries.h"

#define FOLDER "cairn/"
#define MODULE "cairn."

/* Takes `prefix` off the front of `text`, if it is there. */
static bool take(Bytes *text, const char *prefix) {
    if (!text_opens_with(*text, prefix)) return false;
    *text = bytes_after(*text, strlen(prefix));
    return true;
}

/* "cairn/menu.lua" is "menu". */
static Bytes name_of(const EmbeddedFile *library) {
    const char *name = library->name + strlen(FOLDER);
    return (Bytes){(const uint8_t *)name, strcspn(name, ".")};
}

/* The comment that opens the file, then each public function with the comment over it. */
static void describe(const EmbeddedFile *library, Buffer *out) {
    buffer_format(out, "require \"" MODULE "%.*s\"\n", BYTES_ARGS(name_of(library)));
    TextLines lines = text_lines(library->data);
    Bytes line;
    while (text_next_line(&lines, &line) && take(&line, "--")) {
        buffer_format(out, " %.*s\n", BYTES_ARGS(line));
    }
    Buffer comment = {0};
    while (text_next_line(&lines, &line)) {
        if (take(&line, "---")) {
            bool parameter = take(&line, "@param ");
            if (!parameter) take(&line, "@");
            buffer_format(&comment, "    %s%.*s\n", parameter ? "- " : "", BYTES_ARGS(line));
            continue;
        }
        if (take(&line, "function ")) {
            buffer_format(out, "\n%.*s\n%s", BYTES_ARGS(line), buffer_text(&comment));
        }
        buffer_truncate(&comment, 0);
    }
    buffer_free(&comment);
}

bool library_help(const char *name, Buffer *out) {
    Bytes wanted = bytes_of(name);
    take(&wanted, MODULE);
    for (const EmbeddedFile *library = LIBRARY_SOURCES; library->name; library++) {
        if (!text_is_word(name_of(library), (const char *)wanted.data)) continue;
        describe(library, out);
        return true;
    }
    return false;
}

void library_help_list(Buffer *out) {
    buffer_format(out, "\nLibraries\n  `cairn api NAME` describes one.\n\n");
    for (const EmbeddedFile *library = LIBRARY_SOURCES; library->name; library++) {
        buffer_format(out, "  " MODULE "%.*s\n", BYTES_ARGS(name_of(library)));
    }
}
