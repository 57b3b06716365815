/* A session that only plays: an export's, or a run with no screen. */
#pragma once

#include "app/outputs.h"

/* NULL on failure. */
Session *plain_session_open(const SessionOptions *options, const CartSource *source,
                            const Cart *cart, Error *error);
