/* zlib's format, in one go. */
#pragma once

#include "base/buffer.h"

/* Appends `data`, compressed as far as zlib can, or as quickly. */
void compress_append(Bytes data, Buffer *out);
void compress_append_quickly(Bytes data, Buffer *out);

/* Unpacks zlib's format or gzip's. False if it is damaged, or is not `size` bytes. */
bool inflate_exactly(Bytes packed, void *out, size_t size);
