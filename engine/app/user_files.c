#include "app/user_files.h"

#include "base/memory.h"
#include "os/terminal.h"
#include "storage/atomic.h"
#include "storage/paths.h"
#include "storage/recording.h"
#include "storage/save_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { SCREENSHOT_SCALE = 4, GIF_SCALE = 3, GIF_FRAMES_A_TICK = 6, STEM_MAX = 64 };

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

static void report_trouble(UserFiles *files, const Error *error) {
    terminal_report(error);
    shell_notify(files->shell, NOTICE_TROUBLE, "%s", error->message);
}

/* ---- Settings and controls ---- */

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
    if (!read || !text_file_replace(&file, &error)) report_trouble(files, &error);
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
    if (!text_file_read(&file, controls_path(keymap), &error)) report_trouble(files, &error);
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
    if (!read || !text_file_replace(&file, &error)) report_trouble(files, &error);
    text_file_free(&file);
}

/* ---- Screenshots, GIFs and replays ---- */

/* "NAME-N.ENDING" with the first N that is free: in the current folder, or if that cannot be
 * written, among the user's data. */
static char *new_capture_path(const UserFiles *files, const char *ending) {
    char stem[STEM_MAX];
    const Cart *cart = files->shell->game->cart;
    snprintf(stem, sizeof stem, "%s", cart ? cart->name : "cairn");
    for (char *at = stem; *at; at++) {
        if (!(*at & 0x80) && !isalnum(*at) && (*at != '-' || at == stem)) *at = '_';
    }
    char *elsewhere = os_may_write(".") ? NULL : path_data("captures/");
    for (int number = 1;; number++) {
        char *path = memory_format("%s%s-%d.%s", elsewhere ? elsewhere : "", stem, number, ending);
        if (!path_is_taken(path)) {
            Error ignored; /* writing the file will fail, and say why */
            if (elsewhere) path_make_parents(path, &ignored);
            free(elsewhere);
            return path;
        }
        free(path);
    }
}

/* Frees `path`. */
static void report(UserFiles *files, bool saved, char *path, const Error *error) {
    if (saved) {
        fprintf(stderr, "saved %s\n", path);
        shell_notify(files->shell, NOTICE_PLAIN, "Saved %s", path);
    } else {
        report_trouble(files, error);
    }
    free(path);
}

static void save_screenshot(void *files, const Shot *picture) {
    char *path = new_capture_path(files, "png");
    Error error;
    report(files, screenshot_write(path, picture, SCREENSHOT_SCALE, &error), path, &error);
}

static void save_replay(void *files, Bytes text) {
    char *path = new_capture_path(files, "replay");
    Error error;
    report(files, file_write(path, text, &error), path, &error);
}

static void save_clip(void *user, const Clip *clip) {
    UserFiles *files = user;
    user_files_finish(files);
    Error error;
    files->gif_path = new_capture_path(files, "gif");
    files->gif = recording_start_gif(files->gif_path, GIF_SCALE, &error);
    if (!files->gif) {
        report(files, false, files->gif_path, &error);
        return;
    }
    for (int i = 0; i < clip->count; i++) {
        clip_add(&files->gif_clip, clip_frame(clip, i));
    }
    files->gif_frames_done = 0;
    shell_notify(files->shell, NOTICE_PLAIN, "Saving %s…", files->gif_path);
}

void user_files_serve(UserFiles *files, ShellHooks *hooks) {
    hooks->user = files;
    hooks->store_settings = store_settings;
    hooks->load_controls = load_controls;
    hooks->store_controls = store_controls;
    hooks->save_screenshot = save_screenshot;
    hooks->save_clip = save_clip;
    hooks->save_replay = save_replay;
}

void user_files_tick(UserFiles *files) {
    if (!files->gif) return;
    int end = int_min(files->gif_frames_done + GIF_FRAMES_A_TICK, files->gif_clip.count);
    while (files->gif_frames_done < end) {
        recording_add_picture(files->gif, clip_frame(&files->gif_clip, files->gif_frames_done++));
    }
    if (end < files->gif_clip.count) return;
    Error error;
    report(files, recording_finish(files->gif, &error), files->gif_path, &error);
    files->gif = NULL;
    clip_free(&files->gif_clip);
}

void user_files_finish(UserFiles *files) {
    while (files->gif) user_files_tick(files);
}
