/* A session with the editors beside the game. */
#pragma once

#include "app/app.h"
#include "app/outputs.h"

/* If `copy` names a folder, the cart is first copied there, and the copy is edited. NULL on
 * failure. It needs a screen, and a guide that calls editing_session_goes_on. */
Session *editing_session_open(const SessionOptions *options, CartSource source, const char *copy,
                              Error *error);

/* Answers a request of the shell's, asking about unsaved work first. When the editors have closed
 * it gives false, and `request` is the one that closed them: SHELL_QUIT or SHELL_LEAVE. */
bool editing_session_goes_on(Session *session, ShellRequest *request);

/* The cart as it is saved now, which may be a copy of the one that was opened. */
const CartSource *editing_session_source(const Session *session);

/* For a program that ends with its editors. */
extern const Guide EDITING_GUIDE;
