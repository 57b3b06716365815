/* What differs between the two export players: standalone_alone.c, and standalone_online.c. */
#pragma once

#include "cli/play.h"

extern const Option STANDALONE_OPTIONS[];

/* If a window is wanted, window_connect has been called. */
ExitStatus standalone_play(const Arguments *arguments, const Cart *cart, const CartSource *source,
                           const SessionOptions *options);
