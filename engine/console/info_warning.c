#include "console/info_warning.h"

#include <ctype.h>

#include "base/text.h"
#include "script/script.h"

/* Whether the line has `field`, as a whole word before an equals sign. */
static bool sets_field(Bytes line, const char *field) {
    size_t size = strlen(field);
    for (size_t at = 0; at + size < line.size && !bytes_start_with(bytes_after(line, at), "--");
         at++) {
        if (at > 0 && isalnum(line.data[at - 1])) continue;
        if (bytes_start_with(bytes_after(line, at), field) &&
            bytes_start_with(text_trim(bytes_after(line, at + size)), "="))
            return true;
    }
    return false;
}

void info_warn(lua_State *L, const char *field, const char *format, ...) {
    Error message;
    Note note = NOTE_IN(message.message);
    va_list arguments;
    va_start(arguments, format);
    note_vformat(&note, format, arguments);
    va_end(arguments);
    if (script_of(L)->outside->warnings.full) return;
    TextLines lines = text_lines(cart_file_text(cart_file(script_of(L)->cart, CART_INFO_FILE)));
    bool found = false;
    for (Bytes line; !found && text_next_line(&lines, &line);) found = sets_field(line, field);
    script_warn_at(L, CART_INFO_FILE, found ? lines.number : 1, message.message);
}
