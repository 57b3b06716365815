#include "formats/wav.h"

#include "base/wire.h"

enum { HEADER_AFTER_SIZE = 36, FORMAT_SIZE = 16, FORMAT_PCM = 1, SAMPLE_BYTES = 2 };

void wav_encode_header(uint64_t sample_bytes, Buffer *out) {
    const uint64_t block = (uint64_t)SOUND_CHANNELS * SAMPLE_BYTES;
    buffer_format(out, "RIFF");
    wire_put(out, HEADER_AFTER_SIZE + sample_bytes, 4);
    buffer_format(out, "WAVEfmt ");
    wire_put(out, FORMAT_SIZE, 4);
    wire_put(out, FORMAT_PCM, 2);
    wire_put(out, SOUND_CHANNELS, 2);
    wire_put(out, SAMPLE_RATE, 4);
    wire_put(out, SAMPLE_RATE * block, 4);
    wire_put(out, block, 2);
    wire_put(out, (uint64_t)SAMPLE_BYTES * 8, 2);
    buffer_format(out, "data");
    wire_put(out, sample_bytes, 4);
}

void wav_encode_frame(const SoundFrame *frame, Buffer *out) {
    for (size_t i = 0; i < COUNT_OF(frame->samples); i++) {
        wire_put(out, (uint16_t)frame->samples[i], SAMPLE_BYTES);
    }
}
