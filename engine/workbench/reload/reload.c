#include "workbench/reload/reload.h"

#include "script/hints.h"
#include "workbench/reload/call.h"

#include <string.h>

/* Whether only the file's pixels or tiles differ, and not its size. */
static bool only_art_differs(const Cart *old, const Cart *new, const char *name) {
    if (cart_role(name) == ROLE_MAP) {
        const CartMap *before = cart_map(old, name), *after = cart_map(new, name);
        return before && after && before->map.cols == after->map.cols &&
               before->map.rows == after->map.rows;
    }
    const CartImage *before = cart_image(old, name), *after = cart_image(new, name);
    return cart_role(name) == ROLE_IMAGE && before && after &&
           before->image.width == after->image.width && before->image.height == after->image.height;
}

/* If not, running it again can be skipped, which keeps painting in the editors smooth. */
static bool top_level_may_differ(const Script *script, const Cart *old, const Cart *new) {
    if (old->files.count != new->files.count) return true;
    if (memcmp(&old->palette, &new->palette, sizeof old->palette) != 0) return true;
    for (size_t i = 0; i < old->files.count; i++) {
        const CartFile *before = &old->files.items[i], *after = cart_file(new, before->name);
        if (!after) return true;
        if (cart_role(before->name) == ROLE_SOUND) continue;
        if (bytes_equal(buffer_bytes(&before->data), buffer_bytes(&after->data))) continue;
        if (script->top_level_reads_art || !only_art_differs(old, new, before->name)) return true;
    }
    return false;
}

/* Three worlds are in memory at once, so the limit is lifted meanwhile. */
static int reload(lua_State *L) {
    ReloaderCall *call = lua_touserdata(L, 1);
    Script *script = script_of(L);
    ScriptLoan loan = script_begin_loan(script);
    bool merge = top_level_may_differ(script, call->context.old, call->context.new);
    if (merge) reloader_call(L, call);
    script->cart = call->context.new;
    api_reload(L, call->context.old);
    if (merge) hints_check_callbacks(L);
    lua_settop(L, 0);
    script_end_loan(L, loan);
    return 0;
}

bool console_reload(Console *console, const Cart *cart, const Start *start, int limit_ms,
                    Buffer *notices) {
    Snapshot before = {0};
    console_snapshot(console, &before);
    char text[MAX_RELOADER_TEXT];
    ReloaderCall call = {{before.cart, cart, start}, "reload/main", NULL, NOTE_IN(text), false};
    bool reloaded = console_call(console, reload, &call, limit_ms);
    if (reloaded) {
        console_set_cart(console, cart);
        buffer_append(notices, call.text.text, call.text.size);
    } else {
        console_restore(console, &before);
    }
    snapshot_free(&before);
    return reloaded;
}
