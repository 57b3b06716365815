/* A session on a cart that is being worked on: it has a workbench, and reloads when it is saved. */
#pragma once

#include "app/outputs.h"
#include "workbench/workbench.h"

/* Reads the cart that `argument` names, and runs nothing yet. If it can be edited, a bad file in it
 * is no failure here: it becomes the game's error, until it is mended. NULL on failure. */
Session *live_session_open(const SessionOptions *options, const char *argument, Error *error);

/* NULL until the session has started. */
Workbench *live_session_workbench(const Session *session);
