/* Ogg Vorbis. The decoder is Tremor, which uses only integers, so every host gets the same bits. */
#pragma once

#include "audio/sample.h"
#include "base/buffer.h"

/* A `streamed` sample keeps its sound compressed. NULL if the file is damaged, or the sample would
 * take more than `room` bytes. The error does not name the file. */
Sample *ogg_read(Bytes file, bool streamed, size_t room, Error *error);
