/* A session with the editors beside the game. */
#pragma once

#include "app/app.h"
#include "app/outputs.h"

/* If `copy` names a folder, the cart is first copied there, and the copy is edited. NULL on
 * failure. It needs a screen, and an App that EDITING_GUIDE guides. */
Session *editing_session_open(const SessionOptions *options, CartSource source, const char *copy,
                              Error *error);

extern const Guide EDITING_GUIDE;
