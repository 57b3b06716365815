/* A cart's .wav and .ogg files. */
#pragma once

#include "audio/sample.h"
#include "base/buffer.h"

/* One under music/ is streamed. NULL, with an error that names the file, if it cannot be read or
 * would take more than `room` bytes. */
Sample *sample_file_read(const char *name, Bytes file, size_t room, Error *error);

/* Whether a cart's file lies in sounds/ or music/ in a format that is not read there, such as MP3.
 * `why` then says what to do. */
bool sample_file_is_foreign(const char *name, Error *why);
