/* The screenshots, GIFs and replays that the user saves by a key. */
#include "app/user_files.h"

#include "base/memory.h"
#include "storage/atomic.h"
#include "storage/paths.h"
#include "storage/recording.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { SCREENSHOT_SCALE = 4, GIF_SCALE = 3, GIF_FRAMES_A_TICK = 6, STEM_MAX = 64 };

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
        user_files_report(files, error);
    }
    free(path);
}

void user_files_save_screenshot(void *files, const Shot *picture) {
    char *path = new_capture_path(files, "png");
    Error error;
    report(files, screenshot_write(path, picture, SCREENSHOT_SCALE, &error), path, &error);
}

void user_files_save_replay(void *files, Bytes text) {
    char *path = new_capture_path(files, "replay");
    Error error;
    report(files, file_write(path, text, &error), path, &error);
}

void user_files_save_clip(void *user, const Clip *clip) {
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
