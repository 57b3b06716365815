#include "formats/wav.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/wire.h"
#include "storage/atomic.h"

#include <stdlib.h>

enum { HEADER_AFTER_SIZE = 36, FORMAT_SIZE = 16, FORMAT_PCM = 1, CHANNELS = 1, SAMPLE_BYTES = 2 };

/* The most that the header's 32 bits can count. A pipe's header, which cannot be put right
 * afterwards, claims this much, and readers then go on to the end. */
#define MAX_DATA_BYTES UINT64_C(0xffffff00)

struct WavWriter {
    AtomicFile file;
    uint64_t data_bytes;
    Buffer scratch;
};

static Bytes header_for(WavWriter *wav, uint64_t data_bytes) {
    Buffer *out = &wav->scratch;
    buffer_truncate(out, 0);
    buffer_format(out, "RIFF");
    wire_put(out, HEADER_AFTER_SIZE + data_bytes, 4);
    buffer_format(out, "WAVEfmt ");
    wire_put(out, FORMAT_SIZE, 4);
    wire_put(out, FORMAT_PCM, 2);
    wire_put(out, CHANNELS, 2);
    wire_put(out, SAMPLE_RATE, 4);
    wire_put(out, (uint64_t)SAMPLE_RATE * SAMPLE_BYTES, 4);
    wire_put(out, SAMPLE_BYTES, 2);
    wire_put(out, (uint64_t)SAMPLE_BYTES * 8, 2);
    buffer_format(out, "data");
    wire_put(out, data_bytes, 4);
    return buffer_bytes(out);
}

WavWriter *wav_start(const char *path, Error *error) {
    WavWriter *wav = memory_alloc(1, sizeof *wav);
    if (!atomic_open(&wav->file, path, error)) {
        free(wav);
        return NULL;
    }
    Bytes header = header_for(wav, MAX_DATA_BYTES);
    atomic_write(&wav->file, header.data, header.size);
    return wav;
}

void wav_add(WavWriter *wav, const int16_t *samples, size_t count) {
    wav->data_bytes += count * SAMPLE_BYTES;
    if (wav->data_bytes > MAX_DATA_BYTES) return;
    buffer_truncate(&wav->scratch, 0);
    for (size_t i = 0; i < count; i++) wire_put(&wav->scratch, (uint16_t)samples[i], SAMPLE_BYTES);
    atomic_write(&wav->file, wav->scratch.data, wav->scratch.size);
}

bool wav_finish(WavWriter *wav, Error *error) {
    Bytes header = header_for(wav, wav->data_bytes);
    atomic_patch(&wav->file, 0, header.data, header.size);
    bool ok = wav->data_bytes <= MAX_DATA_BYTES
                  ? atomic_commit(&wav->file, error)
                  : error_set(error, "%s: over a WAV file's limit of 4 GiB", wav->file.path);
    wav_abandon(wav);
    return ok;
}

void wav_abandon(WavWriter *wav) {
    atomic_abandon(&wav->file);
    buffer_free(&wav->scratch);
    free(wav);
}
