/* What a guest is sent on being welcomed: the round so far, if there is one and the guest lacks it,
 * and then the packed cart, if it lacks that. The part before the cart is the bundle's head. */
#pragma once

#include "timeline/input_log.h"

typedef struct {
    bool has_round;
    Start start;
    Bytes package;
} Bundle;

/* `start` is NULL for a head with no round. */
void bundle_encode_head(const Start *start, const InputLog *log, Buffer *out);

/* Checks the start and every player's input, which it adds to an empty log. The bundle borrows
 * `bytes`. */
bool bundle_decode(Bytes bytes, Bundle *bundle, InputLog *log, Error *error);
