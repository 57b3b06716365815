/* A WAV file of a run's sound: a header, and then each frame, in 1 channel or 2. */
#pragma once

#include "audio/frame.h"
#include "base/buffer.h"

/* The most samples' bytes that the header's 32 bits can count. A pipe's header, which cannot be put
 * right afterwards, claims this much, and readers then go on to the end. */
#define WAV_MAX_BYTES UINT64_C(0xffffff00)

void wav_encode_header(int channels, uint64_t sample_bytes, Buffer *out);
void wav_encode_frame(int channels, const SoundFrame *frame, Buffer *out);
