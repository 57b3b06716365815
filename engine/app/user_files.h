/* The files that a window keeps for its user: the settings, and the screenshots, GIFs and replays
 * made by key. Each outcome is told in the window and on stderr. */
#pragma once

#include "shell/shell.h"
#include "storage/recording.h"

/* Starts as {0}. */
typedef struct {
    Shell *shell;
    /* A GIF is written a little at each tick, so that the game does not stop for it. */
    Recording *gif;
    char *gif_path;
    Clip gif_clip;
    int gif_frames_done;
} UserFiles;

Settings user_files_read_settings(void);

/* Gives `hooks` its callbacks for files. They may be called once `shell` is set. */
void user_files_serve(UserFiles *files, ShellHooks *hooks);
void user_files_tick(UserFiles *files);

/* Completes what is being written. */
void user_files_finish(UserFiles *files);

/* ---- Between user_files.c, which has the settings, and user_captures.c ---- */

void user_files_report(UserFiles *files, const Error *error);
void user_files_save_screenshot(void *files, const Shot *picture);
void user_files_save_replay(void *files, Bytes text);
void user_files_save_clip(void *user, const Clip *clip);
