#include "os/terminal.h"

#include "base/text.h"

static bool starts_with_spacing(Bytes text) {
    bool crlf = text.size > 1 && text.data[0] == '\r' && text.data[1] == '\n';
    return crlf || text.data[0] == '\n' || text.data[0] == '\t';
}

void terminal_escape(Bytes text, Buffer *out) {
    while (text.size > 0) {
        const uint8_t *start = text.data;
        bool spacing = starts_with_spacing(text);
        if (utf8_take_printable(&text) || spacing) {
            buffer_append(out, start, (size_t)(text.data - start));
        } else {
            for (; start < text.data; start++) buffer_format(out, "\\%03d", *start);
        }
    }
}

bool terminal_write(FILE *stream, Bytes text) {
    Buffer shown = {0};
    terminal_escape(text, &shown);
    bool written = fwrite(buffer_text(&shown), 1, shown.size, stream) == shown.size;
    buffer_free(&shown);
    return written;
}

void terminal_warn(void *unused, Bytes lines) {
    (void)unused;
    terminal_write(stderr, lines);
}

bool terminal_report(const Error *error) {
    fputs("cairn: ", stderr);
    terminal_write(stderr, bytes_of(error->message));
    fputc('\n', stderr);
    return false;
}
