/* What a guest needs in order to join: the save that the game started with, every player's input
 * so far, and then the packed cart. The part before the cart is the bundle's head. */
#pragma once

#include "timeline/input_log.h"

typedef struct {
    Bytes save, package;
} Bundle;

void bundle_encode_head(Bytes save, const InputLog *log, Buffer *out);

/* Checks the save and the input, which it adds to an empty log. The bundle borrows `bytes`. */
bool bundle_decode(Bytes bytes, Bundle *bundle, InputLog *log, Error *error);
