/* Advice for a file that the code asks for and the cart lacks. */
#include <stdio.h>
#include <string.h>

#include "base/file_name.h"
#include "base/text.h"
#include "formats/cart_names.h"
#include "script/hints.h"
#include "script/script.h"

const char *hints_push_other_case(lua_State *L, const char *name, const char *ending) {
    char wanted[MAX_CART_PATH + 2];
    snprintf(wanted, sizeof wanted, "%s%s", name, text_ends_with(name, ending) ? "" : ending);
    const CartFiles *files = &script_of(L)->cart->files;
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        if (file_name_compare(bytes_of(file->name), bytes_of(wanted)) == 0) {
            return lua_pushfstring(L, CASE_ADVICE, file->name);
        }
    }
    return lua_pushliteral(L, "");
}

const char *hints_push_likely_file(lua_State *L, const char *name, const char *const endings[]) {
    const char *file = cart_likely_file(script_of(L)->cart, name, endings);
    if (!file) return lua_pushliteral(L, "");
    bool is_read = false;
    for (int i = 0; endings[i]; i++) is_read |= text_ends_with(file, endings[i]);
    if (!is_read)
        return lua_pushfstring(L, " (there is %s: save it as a %s file)", file, endings[0]);
    Bytes stem = {(const uint8_t *)file, (size_t)(strrchr(file, '.') - file)};
    bool by_case = file_name_compare(stem, bytes_of(name)) == 0 ||
                   file_name_compare(bytes_of(file), bytes_of(name)) == 0;
    return lua_pushfstring(L, by_case ? CASE_ADVICE : " (there is %s)", file);
}
