/* The code in a .p8.png, which is plain or packed in one of two ways. */
#pragma once

#include "base/buffer.h"

/* Appends it as UTF-8, with the characters that a .p8 would have. False if it is damaged. */
bool pico8_code_unpack(Bytes stored, Buffer *out);
