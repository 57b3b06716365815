/* A PNG file as a list of chunks, for those of our own that ride along with the picture. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* The first two need only this many of a file's bytes. */
enum { PNG_HEAD_BYTES = 33 };

bool png_has_signature(Bytes file);
bool png_has_size(Bytes file, uint32_t width, uint32_t height);

/* The body of the first chunk of that four-letter type, if the file has one whole. */
bool png_find_chunk(Bytes file, const char *type, Bytes *body);

/* Whether the file is a PNG that reaches its end with every checksum right. */
bool png_check_chunks(Bytes file, Error *error);

/* Puts a chunk before the last of a PNG that was just encoded. */
void png_add_chunk(Buffer *file, const char *type, Bytes body);

/* Appends `edited`, a PNG that was just encoded, with those chunks of `original` that are still
 * true once its pixels change: text, resolution, colour space, and any marked safe to copy. */
void png_keep_notes(Bytes edited, Bytes original, Buffer *out);
