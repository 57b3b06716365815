#include "workbench/reload/files.h"

#include "script/chunk.h"
#include "script/modules.h"

static bool has_assets_of(const Cart *cart, const Cart *other) {
    for (size_t i = 0; i < other->files.count; i++) {
        const CartFile *theirs = &other->files.items[i], *own = cart_file(cart, theirs->name);
        if (cart_role(theirs->name) == ROLE_CODE) continue;
        if (!own || !bytes_equal(buffer_bytes(&own->data), buffer_bytes(&theirs->data)))
            return false;
    }
    return true;
}

bool files_differ_only_in_code(const Cart *old, const Cart *new) {
    return has_assets_of(old, new) && has_assets_of(new, old);
}

/* Whether only the file's pixels or tiles differ, and not its size. */
static bool only_art_differs(const Cart *old, const Cart *new, const char *name) {
    if (cart_is_data(name)) return false; /* the top level may have read its bytes */
    if (cart_role(name) == ROLE_MAP) {
        const CartMap *before = cart_map(old, name), *after = cart_map(new, name);
        return before && after && before->map.cols == after->map.cols &&
               before->map.rows == after->map.rows;
    }
    const CartImage *before = cart_image(old, name), *after = cart_image(new, name);
    return cart_role(name) == ROLE_IMAGE && before && after &&
           before->image.width == after->image.width && before->image.height == after->image.height;
}

bool files_may_change_top_level(const Script *script, const Cart *old, const Cart *new) {
    if (old->files.count != new->files.count) return true;
    if (memcmp(&old->palette, &new->palette, sizeof old->palette) != 0) return true;
    for (size_t i = 0; i < old->files.count; i++) {
        const CartFile *before = &old->files.items[i], *after = cart_file(new, before->name);
        if (!after) return true;
        CartRole role = cart_role(before->name);
        if (role == ROLE_SOUND || role == ROLE_SAMPLE) continue;
        if (bytes_equal(buffer_bytes(&before->data), buffer_bytes(&after->data))) continue;
        if (script->top_level_uses_art || !only_art_differs(old, new, before->name)) return true;
    }
    return false;
}

static Version read_version(Reload *reload, const Cart *cart, const CartFile *file) {
    script_of(reload->L)->cart = cart; /* so that a syntax error shows its line */
    modules_compile(reload->L, file);
    Proto *main = chunk_of(reload->L, -1);
    lua_pop(reload->L, 1);
    return version_read(&reload->scratch, file->name, sources_outline(reload->sources, file), main);
}

static const Edit *edit_of_file(const Reload *reload, const char *name) {
    EACH(const Edit, edit, reload->edits) {
        if (strcmp(edit->new.file, name) == 0) return edit;
    }
    return NULL;
}

void files_read_edits(Reload *reload) {
    lua_State *L = reload->L;
    LIST(const Outline *) outlines = {0};
    for (Field module = {world_table(reload, &reload->live, MODULES_LOADED)};
         field_next(&module);) {
        const CartFile *old = modules_find(L, reload->old.cart, getstr(tsvalue(&module.key)));
        const CartFile *new = old ? cart_file(reload->new.cart, old->name) : NULL;
        if (!new || edit_of_file(reload, new->name)) continue;
        if (!bytes_equal(cart_file_text(old), cart_file_text(new))) {
            /* An editor that empties a file before it writes would otherwise wipe its state. */
            if (cart_file_text(new).size == 0) luaL_error(L, "%s: the file is empty", new->name);
            Version before = read_version(reload, reload->old.cart, old);
            Version after = read_version(reload, reload->new.cart, new);
            Edit edit = edit_match(&reload->scratch, &reload->renames, before, after);
            notices_follow_edit(&reload->notices, &edit);
            *LIST_ADD(&reload->scratch, reload->edits) = edit;
        }
        *LIST_ADD(&reload->scratch, outlines) = sources_outline(reload->sources, new);
    }
    script_of(L)->cart = reload->old.cart;
    if (!ttisnil(luaH_getstr(world_globals(&reload->live), luaS_newliteral(L, "init"))))
        reload->init_only = init_only_find(&reload->scratch, outlines.items, outlines.count);
}

static void leave_out_failures(Reload *reload, const World *world) {
    lua_State *L = reload->L;
    for (Field failure = {world->failures}; field_next(&failure);) {
        const CartFile *file = modules_find(L, reload->new.cart, getstr(tsvalue(&failure.key)));
        const Edit *edit = file ? edit_of_file(reload, file->name) : NULL;
        if (edit && ttisnil(luaH_get(reload->old.failures, &failure.key))) {
            script_of(L)->cart = reload->new.cart;
            value_push(L, &failure.value);
            lua_error(L);
        }
        TValue nil = value_nil();
        luaH_set(L, world_table(reload, &reload->old, MODULES_LOADED), &failure.key, &nil);
        luaH_set(L, world_table(reload, &reload->new, MODULES_LOADED), &failure.key, &nil);
        if (!edit || world != &reload->old) continue;
        notices_add(&reload->notices, (CodePlace){edit->new.file, edit_first_line(edit)},
                    (Change){edit->old.functions[0].own_code, edit->new.functions[0].own_code},
                    "its top level cannot run again, so only its functions changed");
    }
}

void files_leave_out_failures(Reload *reload) {
    leave_out_failures(reload, &reload->old);
    leave_out_failures(reload, &reload->new);
}
