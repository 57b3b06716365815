/* A session that is played online, as its host or as a guest. */
#pragma once

#include "app/invitation.h"
#include "app/outputs.h"

/* An online host boots its cart here. NULL on failure. A guest that is `shy` gives its cart a
 * moment to come before it starts, so that a window opens on the game, and not at all for a quick
 * refusal. */
Session *online_session_open(const SessionOptions *options, const NetOptions *net, bool shy,
                             Error *error);
