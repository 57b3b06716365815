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

/* No file is the same as an empty one. */
static bool read_settings_text(const char *path, Buffer *text, Error *error) {
    return !os_exists(path) || file_read(path, MAX_SETTINGS_BYTES, text, error);
}

Settings user_files_read_settings(void) {
    char *path = path_config(SETTINGS_FILE);
    Buffer text = {0}, warnings = {0};
    Error error;
    if (path && !read_settings_text(path, &text, &error)) {
        buffer_truncate(&text, 0);
        buffer_format(&warnings, "%s\n", error.message);
    }
    Settings settings = settings_parse(buffer_bytes(&text), path, &warnings);
    terminal_write(stderr, buffer_bytes(&warnings));
    buffer_free(&text);
    buffer_free(&warnings);
    free(path);
    return settings;
}

static void report_trouble(UserFiles *files, const Error *error) {
    fprintf(stderr, "cairn: %s\n", error->message);
    shell_notify(files->shell, NOTICE_TROUBLE, "%s", error->message);
}

static void store_settings(void *files, const Settings *before, const Settings *after) {
    char *path = path_config(SETTINGS_FILE);
    if (!path) return;
    Buffer old = {0}, text = {0};
    Error error;
    bool stored = read_settings_text(path, &old, &error) && path_make_parents(path, &error);
    Settings merged = settings_merge(buffer_bytes(&old), before, after);
    settings_format(&merged, buffer_bytes(&old), &text);
    if (!stored || !file_write(path, buffer_bytes(&text), &error)) report_trouble(files, &error);
    buffer_free(&old);
    buffer_free(&text);
    free(path);
}

static char *controls_path(const Keymap *keymap) {
    char *name = save_file_name("controls", keymap->id, ".txt"), *path = path_config(name);
    free(name);
    return path;
}

static void load_controls(void *files, Keymap *keymap) {
    char *path = controls_path(keymap);
    Buffer text = {0}, warnings = {0};
    Error error;
    if (path && !read_settings_text(path, &text, &error)) {
        report_trouble(files, &error);
    } else if (path) {
        keymap->bindings =
            cart_controls_parse(&keymap->defaults, buffer_bytes(&text), path, &warnings);
    }
    terminal_write(stderr, buffer_bytes(&warnings));
    buffer_free(&text);
    buffer_free(&warnings);
    free(path);
}

static void store_controls(void *files, const Keymap *keymap) {
    char *path = controls_path(keymap);
    if (!path) return;
    Buffer old = {0}, text = {0};
    Error error;
    bool stored = read_settings_text(path, &old, &error) && path_make_parents(path, &error);
    cart_controls_format(&keymap->defaults, &keymap->bindings, buffer_bytes(&old), &text);
    if (!stored || !file_write(path, buffer_bytes(&text), &error)) report_trouble(files, &error);
    buffer_free(&old);
    buffer_free(&text);
    free(path);
}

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
