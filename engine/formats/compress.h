/* zlib's format, in one go. */
#pragma once

#include "base/buffer.h"

/* Appends `data`, compressed as far as zlib can. */
void compress_append(Bytes data, Buffer *out);
