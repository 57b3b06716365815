/* A cart being worked on from the command line: a Session with its watcher, workbench and profile.
 */
#pragma once

#include "app/session.h"
#include "storage/watcher.h"
#include "workbench/profile.h"
#include "workbench/workbench.h"

/* Stays in one place while it is open. */
typedef struct {
    Session session;
    Cart *cart;           /* as it was first read; NULL if that failed */
    Error failure;        /* why it did */
    Watcher *watcher;     /* NULL unless it is watched and can be edited */
    Workbench *workbench; /* NULL unless it is watched, and until it starts */
    Profile *profile;
    bool watched;
} Project;

/* Reads the cart, and runs nothing yet. If it is `watched` and can be edited, a bad file in it is
 * no failure here: it becomes the game's error, until it is mended. */
bool project_open(Project *project, const SessionOptions *options, const char *argument,
                  bool watched, Error *error);
void project_start(Project *project);
ExitStatus project_close(Project *project);
