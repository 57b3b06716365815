#include "app/user_files.h"

#include "os/terminal.h"
#include "storage/atomic.h"
#include "storage/paths.h"
#include "storage/save_file.h"

#include <stdio.h>
#include <stdlib.h>

#define SETTINGS_FILE "settings.txt"
#define MAX_SETTINGS_BYTES (64 * KIB)

/* One of the user's text files, while it is read or rewritten. */
typedef struct {
    char *path; /* NULL if there is no home folder */
    Buffer text;
    Buffer made; /* warnings about the text, or what is to replace it */
} TextFile;

/* An absent file is the same as an empty one. Takes over `path`. */
static bool text_file_read(TextFile *file, char *path, Error *error) {
    *file = (TextFile){path};
    if (!path || !os_exists(path) || file_read(path, MAX_SETTINGS_BYTES, &file->text, error))
        return true;
    buffer_free(&file->text);
    return false;
}

static bool text_file_replace(const TextFile *file, Error *error) {
    return !file->path || file_write_with_folders(file->path, buffer_bytes(&file->made), error);
}

static void text_file_free(TextFile *file) {
    free(file->path);
    buffer_free(&file->text);
    buffer_free(&file->made);
}

void user_files_report(UserFiles *files, const Error *error) {
    terminal_report(error);
    shell_notify(files->shell, NOTICE_TROUBLE, "%s", error->message);
}

Settings user_files_read_settings(void) {
    TextFile file;
    Error error;
    if (!text_file_read(&file, path_config(SETTINGS_FILE), &error))
        buffer_format(&file.made, "%s\n", error.message);
    Settings settings = settings_parse(buffer_bytes(&file.text), file.path, &file.made);
    terminal_write(stderr, buffer_bytes(&file.made));
    text_file_free(&file);
    return settings;
}

static void store_settings(void *files, const Settings *before, const Settings *after) {
    TextFile file;
    Error error;
    bool read = text_file_read(&file, path_config(SETTINGS_FILE), &error);
    Settings merged = settings_merge(buffer_bytes(&file.text), before, after);
    settings_format(&merged, buffer_bytes(&file.text), &file.made);
    if (!read || !text_file_replace(&file, &error)) user_files_report(files, &error);
    text_file_free(&file);
}

static char *controls_path(const Keymap *keymap) {
    char *name = save_file_name("controls", keymap->id, ".txt"), *path = path_config(name);
    free(name);
    return path;
}

static void load_controls(void *files, Keymap *keymap) {
    TextFile file;
    Error error;
    if (!text_file_read(&file, controls_path(keymap), &error)) user_files_report(files, &error);
    keymap->bindings =
        cart_controls_parse(&keymap->defaults, buffer_bytes(&file.text), file.path, &file.made);
    terminal_write(stderr, buffer_bytes(&file.made));
    text_file_free(&file);
}

static void store_controls(void *files, const Keymap *keymap) {
    TextFile file;
    Error error;
    bool read = text_file_read(&file, controls_path(keymap), &error);
    cart_controls_format(&keymap->defaults, &keymap->bindings, buffer_bytes(&file.text),
                         &file.made);
    if (!read || !text_file_replace(&file, &error)) user_files_report(files, &error);
    text_file_free(&file);
}

void user_files_serve(UserFiles *files, ShellHooks *hooks) {
    hooks->user = files;
    hooks->store_settings = store_settings;
    hooks->load_controls = load_controls;
    hooks->store_controls = store_controls;
    hooks->save_screenshot = user_files_save_screenshot;
    hooks->save_clip = user_files_save_clip;
    hooks->save_replay = user_files_save_replay;
}
