/* What every command that plays shares: its options, and the choice of a host. */
#pragma once

#include "app/outputs.h"
#include "cli/command.h"
#include "host/window.h"

extern const Option SESSION_OPTIONS[];

/* These two are among them, and `cairn test` has them too. */
#define MEMORY_OPTION \
    { "memory", "MIB", "Raises the limit on the cart's memory from 64, to at most 512.", 0 }
#define FRAME_LIMIT_OPTION \
    { "frame-limit", "SECONDS", "Raises the limit on a frame's time from 2, to at most 60.", 0 }

/* Each is false, once it has said why, on wrong usage. */
bool limits_read(const Arguments *arguments, Limits *limits);
bool session_options_read(const Arguments *arguments, SessionOptions *options);

/* Takes over `first`, and plays it with no window or in one, which needs window_connect first. */
ExitStatus play(Session *first, Guide guide, const SessionOptions *options);
