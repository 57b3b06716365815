/* `disk`: the cart's files where they are stored, the record of unsaved work, and the editors'
 * preferences. */
#include "base/limits.h"
#include "editors/bindings.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <stdlib.h>

#define PREFERENCES "editors.txt"

static Disk *disk_of(lua_State *L) {
    return &studio_of(L)->disk;
}

/* NULL for nil. */
static const Bytes *arg_contents(lua_State *L, int index, Bytes *storage) {
    if (lua_isnoneornil(L, index)) return NULL;
    *storage = arg_string(L, index);
    return storage;
}

static int api_disk_place(lua_State *L) {
    lua_pushstring(L, disk_of(L)->source.path);
    lua_pushstring(L, disk_of(L)->name);
    return 2;
}

static int api_disk_takes(lua_State *L) {
    lua_pushboolean(L, disk_takes(disk_of(L), arg_c_string(L, 1)));
    return 1;
}

static int api_disk_saves_itself(lua_State *L) {
    lua_pushboolean(L, disk_saves_itself(disk_of(L)));
    return 1;
}

static int api_disk_stirred(lua_State *L) {
    lua_pushboolean(L, watcher_due(disk_of(L)->watcher));
    return 1;
}

static int api_disk_read(lua_State *L) {
    Archive archive;
    Error error;
    if (!disk_read(disk_of(L), SELECT_TO_RUN, &archive, &error)) return push_failure(L, &error);
    lua_newtable(L);
    for (size_t i = 0; i < archive.files.count; i++) {
        push_bytes(L, buffer_bytes(&archive.files.items[i].data));
        lua_setfield(L, -2, archive.files.items[i].name);
    }
    cart_files_free(&archive.files);
    return 1;
}

static int api_disk_read_dropped(lua_State *L) {
    Buffer data = {0};
    Error error;
    bool ok = file_read(arg_c_string(L, 1), MAX_CART_BYTES, &data, &error);
    push_buffer(L, &data);
    return ok ? 1 : push_failure(L, &error);
}

static int api_disk_write(lua_State *L) {
    Bytes data, expected;
    Error error;
    bool ok = disk_write(disk_of(L), arg_c_string(L, 1), arg_contents(L, 2, &data),
                         arg_contents(L, 3, &expected), &error);
    return push_outcome(L, ok, &error);
}

static int api_disk_move(lua_State *L) {
    const char *folder = arg_c_string(L, 1);
    CartFiles files = {0};
    Error error;
    bool ok = arg_files(L, 2, &files, &error) && disk_move(disk_of(L), folder, &files, &error);
    cart_files_free(&files);
    return push_outcome(L, ok, &error);
}

static int api_disk_keep(lua_State *L) {
    const Recovery *recovery = &disk_of(L)->recovery;
    Bytes storage;
    const Bytes *data = arg_contents(L, 1, &storage);
    Error error;
    if (!data) recovery_clear(recovery);
    return push_outcome(L, !data || recovery_write(recovery, *data, &error), &error);
}

static int api_disk_kept(lua_State *L) {
    Buffer data = {0};
    bool kept = recovery_read(&disk_of(L)->recovery, &data);
    push_buffer(L, &data);
    return kept;
}

static int api_disk_set_aside(lua_State *L) {
    Error error;
    char *path = file_set_aside(disk_of(L)->recovery.path, &error);
    if (!path) return push_failure(L, &error);
    lua_pushstring(L, path);
    free(path);
    return 1;
}

static int api_disk_preferences(lua_State *L) {
    char *path = path_config(PREFERENCES);
    Buffer text = {0};
    Error error;
    bool ok = !path || !os_exists(path) || file_read(path, MIB, &text, &error);
    free(path);
    push_buffer(L, &text);
    return ok ? 1 : push_failure(L, &error);
}

static int api_disk_set_preferences(lua_State *L) {
    Bytes text = arg_string(L, 1);
    char *path = path_config(PREFERENCES);
    Error error = {"there is no home folder"};
    bool ok = path && file_write_with_folders(path, text, &error);
    free(path);
    return push_outcome(L, ok, &error);
}

const ApiEntry DISK_ENTRIES[] = {
    {"disk.place", api_disk_place, "", "string, string", "The cart's path and its name."},
    {"disk.takes", api_disk_takes, "name: string", "boolean",
     "Whether such a file can be saved without moving the cart to a folder."},
    {"disk.savesItself", api_disk_saves_itself, "", "boolean",
     "Whether each edit is saved as it is made."},
    {"disk.stirred", api_disk_stirred, "", "boolean",
     "Whether files may have changed since it was last asked."},
    {"disk.read", api_disk_read, "", "table<string,string>?, string?",
     "The cart's files by name, or why they cannot be read."},
    {"disk.readDropped", api_disk_read_dropped, "path: string", "string?, string?",
     "A file that was dropped on the window, or why it cannot be read."},
    {"disk.write", api_disk_write, "name: string, bytes?: string, expected?: string",
     "boolean?, string?", "Writes or deletes a file, if it is still as expected."},
    {"disk.move", api_disk_move, "folder: string, files: table<string,string>", "boolean?, string?",
     "Writes the cart into a new folder, and edits that from now on."},
    {"disk.keep", api_disk_keep, "bytes?: string", "boolean?, string?",
     "Replaces or removes the record of unsaved work."},
    {"disk.kept", api_disk_kept, "", "string?", "That record, if there is one."},
    {"disk.setAside", api_disk_set_aside, "", "string?, string?",
     "Renames a record that cannot be used, and gives its path."},
    {"disk.preferences", api_disk_preferences, "", "string?, string?",
     "The text of the editors' preferences, which is empty at first."},
    {"disk.setPreferences", api_disk_set_preferences, "text: string", "boolean?, string?",
     "Replaces it."},
    {0},
};
