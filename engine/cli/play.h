/* What every command that plays shares: its options, and the choice of a host. */
#pragma once

#include "app/outputs.h"
#include "cli/command.h"
#include "host/window.h"

extern const Option SESSION_OPTIONS[];

/* False, once it has said why, on wrong usage. */
bool session_options_read(const Arguments *arguments, SessionOptions *options);

/* Takes over `first`, and plays it with no window or in one, which needs window_connect first. */
ExitStatus play(Session *first, Guide guide, const SessionOptions *options);
