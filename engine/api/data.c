/* Reading the files under a cart's data/. */
#include "api/data.h"

#include "api/args.h"
#include "script/hints.h"
#include "script/values.h"

#include <string.h>

int api_read_file(lua_State *L) {
    const Cart *cart = script_of(L)->cart;
    Bytes given = arg_string(L, 1);
    const char *name = (const char *)given.data;
    if (strlen(name) != given.size) arg_error(L, 1, "holds a zero byte");
    if (!cart_is_data(name)) name = lua_pushfstring(L, CART_DATA_FOLDER "%s", name);
    const CartFile *file = cart_file(cart, name);
    if (file) {
        push_bytes(L, buffer_bytes(&file->data));
        return 1;
    }
    Bytes problems = buffer_bytes(&cart->files.problems);
    for (const char *unread, *why; cart_files_next_problem(&problems, &unread, &why);) {
        if (strcmp(unread, name) == 0) api_error(L, "%s", why);
    }
    const char *advice = hints_push_other_case(L, name, "");
    if (!*advice && name != (const char *)given.data) {
        advice = " (a game reads only what is under " CART_DATA_FOLDER ")";
    }
    api_error(L, "the cart has no file %.*s%s", MAX_CART_PATH, name, advice);
}

static const ApiEntry ENTRIES[] = {
    {"readFile", api_read_file, "name: string", "string",
     "The bytes of a file under `data/`: \"data/stats.json\", or just \"stats.json\". A test can "
     "also read any other of the cart's files."},
    {0},
};

const ApiArea API_DATA = {
    .title = "Data",
    .introduction = "`require \"cairn.json\"` has `decode(text)` and `encode(value)`.",
    .entries = ENTRIES,
};
