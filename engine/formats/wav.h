/* WAV files: reading a cart's, and writing a run's sound. */
#pragma once

#include "audio/frame.h"
#include "audio/sample.h"
#include "base/buffer.h"

/* NULL if the file is damaged or compressed, or the sample would take more than `room` bytes. The
 * error does not name the file. */
Sample *wav_read(Bytes file, size_t room, Error *error);

/* The most samples' bytes that the header's 32 bits can count. A pipe's header, which cannot be put
 * right afterwards, claims this much, and readers then go on to the end. */
#define WAV_MAX_BYTES UINT64_C(0xffffff00)

/* A file is a header and then each frame, in 1 channel or 2. */
void wav_encode_header(int channels, uint64_t sample_bytes, Buffer *out);
void wav_encode_frame(int channels, const SoundFrame *frame, Buffer *out);
