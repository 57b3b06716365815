#include "formats/wav.h"

#include "base/wire.h"

enum { HEADER_AFTER_SIZE = 36, FORMAT_SIZE = 16, FORMAT_PCM = 1, SAMPLE_BYTES = 2 };

void wav_encode_header(int channels, uint64_t sample_bytes, Buffer *out) {
    const uint64_t block = (uint64_t)channels * SAMPLE_BYTES;
    buffer_format(out, "RIFF");
    wire_put(out, HEADER_AFTER_SIZE + sample_bytes, 4);
    buffer_format(out, "WAVEfmt ");
    wire_put(out, FORMAT_SIZE, 4);
    wire_put(out, FORMAT_PCM, 2);
    wire_put(out, (uint64_t)channels, 2);
    wire_put(out, SAMPLE_RATE, 4);
    wire_put(out, SAMPLE_RATE * block, 4);
    wire_put(out, block, 2);
    wire_put(out, (uint64_t)SAMPLE_BYTES * 8, 2);
    buffer_format(out, "data");
    wire_put(out, sample_bytes, 4);
}

void wav_encode_frame(int channels, const SoundFrame *frame, Buffer *out) {
    int16_t mono[FRAME_SAMPLES];
    if (channels == 1) sound_frame_to_mono(frame, mono);
    const int16_t *samples = channels == 1 ? mono : frame->samples;
    for (int i = 0; i < FRAME_SAMPLES * channels; i++) {
        wire_put(out, (uint16_t)samples[i], SAMPLE_BYTES);
    }
}
