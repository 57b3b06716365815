/* Between the client's paths and the cart's files, and the breakpoints in them. A packed cart's
 * files have no paths, so each goes by a number. */
#include "workbench/adapter/internal.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "storage/atomic.h"

#include <stdlib.h>

static const Cart *newest_cart(const Adapter *adapter) {
    return adapter->debugger ? adapter->debugger->workbench->game->cart : NULL;
}

void sources_settle(Adapter *adapter, const CartSource *source) {
    if (source->kind == SOURCE_PACKED) return;
    char *folder =
        source->kind == SOURCE_FOLDER ? memory_copy_text(source->path) : path_parent(source->path);
    char *real = os_real_path(folder);
    adapter->folder = real ? real : folder;
    if (real) free(folder);
    for (int i = 0; i < adapter->breakpoints.file_count; i++) {
        BreakpointFile *file = &adapter->breakpoints.files[i];
        const char *name = path_within(file->name, adapter->folder);
        if (name) breakpoints_rename(&adapter->breakpoints, file, name);
    }
}

void sources_add_place(const Adapter *adapter, const char *name, int line, cJSON *frame) {
    cJSON_AddNumberToObject(frame, "line", line - 1 + adapter->first_line);
    const Cart *cart = newest_cart(adapter);
    const CartFile *file = cart ? cart_file(cart, name) : NULL;
    if (!name[0] || (!adapter->folder && !file)) return;
    cJSON *source = cJSON_AddObjectToObject(frame, "source");
    json_add_text(source, "name", name);
    if (!adapter->folder) {
        cJSON_AddNumberToObject(source, "sourceReference", (double)(file - cart->files.items + 1));
        return;
    }
    char *path = memory_format("%s/%s", adapter->folder, name);
    for (char *at = path; *at; at++) *at = (char)(OS_IS_WINDOWS && *at == '/' ? '\\' : *at);
    json_add_text(source, "path", path);
    free(path);
}

static const CartFile *numbered_file(const Adapter *adapter, int number, Error *error) {
    const Cart *cart = newest_cart(adapter);
    if (cart && number > 0 && (size_t)number <= cart->files.count &&
        text_ends_with(cart->files.items[number - 1].name, ".lua"))
        return &cart->files.items[number - 1];
    error_set(error, "there is no source %d", number);
    return NULL;
}

bool sources_give(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    int number = 0;
    if (!json_read_count(arguments, "sourceReference", &number, error)) return false;
    const CartFile *file = numbered_file(adapter, number, error);
    if (file) cJSON_AddStringToObject(body, "content", (const char *)cart_file_text(file).data);
    return file != NULL;
}

/* ---- Breakpoints ---- */

/* The file itself may be a link to somewhere outside the cart. NULL if its folder is not there. */
static char *resolve(const char *given) {
    char *tidy = memory_copy_text(given);
    os_tidy_path(tidy);
    char *parent = path_parent(tidy), *real = os_real_path(parent);
    char *path = real ? memory_format("%s/%s", real, path_leaf(tidy)) : NULL;
    free(real);
    free(parent);
    free(tidy);
    return path;
}

/* The client's lines are those of the file as it is saved. Until the launch its name is its path.
 */
static BreakpointFile *open_file(Adapter *adapter, const char *given, Error *why) {
    char *path = resolve(given);
    const char *name = !adapter->launch || !path ? path
                       : adapter->folder         ? path_within(path, adapter->folder)
                                                 : NULL;
    Buffer bytes = {0}, converted = {0};
    BreakpointFile *file = NULL;
    if (!name || !text_ends_with(name, ".lua") || os_status(path).kind != OS_FILE) {
        error_set(why, "this is not one of the cart's Lua files");
    } else if (file_read(path, MAX_CART_BYTES, &bytes, why)) {
        Bytes text = text_without_bom(text_to_utf8(buffer_bytes(&bytes), &converted));
        file = breakpoints_follow(&adapter->breakpoints, name, text);
    }
    buffer_free(&bytes);
    buffer_free(&converted);
    free(path);
    return file;
}

typedef struct {
    int line;
    const char *condition, *message;
} Wish;

static bool read_wish(const Adapter *adapter, const cJSON *item, Wish *wish, Error *error) {
    *wish = (Wish){-1};
    bool read = json_read_count(item, "line", &wish->line, error) &&
                json_read_text(item, "condition", &wish->condition, error) &&
                json_read_text(item, "logMessage", &wish->message, error) &&
                (wish->line >= adapter->first_line ||
                 error_set(error, "a breakpoint needs a 'line', from %d", adapter->first_line));
    wish->line += 1 - adapter->first_line;
    return read;
}

static void describe(const Adapter *adapter, const Breakpoint *breakpoint, cJSON *out) {
    cJSON_AddNumberToObject(out, "id", breakpoint->id);
    cJSON_AddTrueToObject(out, "verified");
    cJSON_AddNumberToObject(out, "line", breakpoint->line - 1 + adapter->first_line);
}

bool sources_set_breakpoints(Adapter *adapter, const cJSON *arguments, cJSON *body, Error *error) {
    const cJSON *source = cJSON_GetObjectItemCaseSensitive(arguments, "source"), *item;
    const cJSON *wishes = cJSON_GetObjectItemCaseSensitive(arguments, "breakpoints");
    const char *path = NULL;
    int number = 0;
    Wish wish;
    if (!json_read_text(source, "path", &path, error) ||
        !json_read_count(source, "sourceReference", &number, error))
        return false;
    if (!path && !number) return error_set(error, "'source' needs a 'path'");
    if (wishes && !cJSON_IsArray(wishes)) return error_set(error, "'breakpoints' must be a list");
    if (cJSON_GetArraySize(wishes) > MAX_BREAKPOINTS)
        return error_set(error, "there can be at most %d breakpoints", MAX_BREAKPOINTS);
    cJSON_ArrayForEach(item, wishes) {
        if (!read_wish(adapter, item, &wish, error)) return false;
    }

    Error why;
    Breakpoints *all = &adapter->breakpoints;
    const CartFile *numbered = number ? numbered_file(adapter, number, &why) : NULL;
    BreakpointFile *file = numbered
                               ? breakpoints_follow(all, numbered->name, cart_file_text(numbered))
                           : path ? open_file(adapter, path, &why)
                                  : NULL;
    if (file) breakpoints_remove(all, file, 0);
    cJSON *answers = cJSON_AddArrayToObject(body, "breakpoints");
    cJSON_ArrayForEach(item, wishes) {
        read_wish(adapter, item, &wish, error);
        const Breakpoint *set =
            file ? breakpoints_add(all, file, wish.line, wish.condition, wish.message, &why) : NULL;
        cJSON *answer = json_add_item(answers);
        if (set) {
            describe(adapter, set, answer);
        } else {
            cJSON_AddFalseToObject(answer, "verified");
            json_add_text(answer, "message", why.message);
        }
    }
    return true;
}

void sources_follow_edit(Adapter *adapter) {
    Breakpoints *all = &adapter->breakpoints;
    for (BreakpointFile *file = all->files; file && file < all->files + all->file_count; file++) {
        const CartFile *edited = cart_file(newest_cart(adapter), file->name);
        if (!edited || bytes_equal(cart_file_text(edited), buffer_bytes(&file->text))) continue;
        breakpoints_follow(all, file->name, cart_file_text(edited));
        for (int i = 0; i < file->count; i++) {
            cJSON *body = cJSON_CreateObject();
            cJSON_AddStringToObject(body, "reason", "changed");
            describe(adapter, &file->items[i], cJSON_AddObjectToObject(body, "breakpoint"));
            channel_event(&adapter->channel, "breakpoint", body);
        }
    }
}
