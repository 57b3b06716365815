#include "storage/recording.h"

#include "base/memory.h"
#include "formats/gif.h"
#include "formats/screenshot.h"
#include "formats/wav.h"
#include "storage/atomic.h"

#include <stdlib.h>

struct Recording {
    AtomicFile file;
    Buffer encoded; /* and not yet written */
    GifWriter *gif; /* NULL for a WAV */
    int channels;
    uint64_t sample_bytes;
};

bool screenshot_write(const char *path, const Shot *shot, int scale, Error *error) {
    Buffer file = {0};
    screenshot_encode(shot, scale, &file);
    bool ok = file_write(path, buffer_bytes(&file), error);
    buffer_free(&file);
    return ok;
}

static Recording *start(const char *path, Error *error) {
    Recording recording = {0};
    if (!atomic_open(&recording.file, path, error)) return NULL;
    return memory_copy(&recording, sizeof recording);
}

static void write_encoded(Recording *recording) {
    atomic_write(&recording->file, recording->encoded.data, recording->encoded.size);
    buffer_truncate(&recording->encoded, 0);
}

Recording *recording_start_gif(const char *path, int scale, Error *error) {
    Recording *gif = start(path, error);
    if (gif) gif->gif = gif_create(scale, &gif->encoded);
    return gif;
}

Recording *recording_start_wav(const char *path, bool stereo, Error *error) {
    Recording *wav = start(path, error);
    if (!wav) return NULL;
    wav->channels = stereo ? SOUND_CHANNELS : 1;
    wav_encode_header(wav->channels, WAV_MAX_BYTES, &wav->encoded);
    return wav;
}

void recording_add_picture(Recording *gif, const Shot *shot) {
    gif_add(gif->gif, shot);
    write_encoded(gif);
}

void recording_add_sound(Recording *wav, const SoundFrame *frame) {
    wav->sample_bytes += sizeof(int16_t[FRAME_SAMPLES]) * (size_t)wav->channels;
    if (wav->sample_bytes <= WAV_MAX_BYTES) wav_encode_frame(wav->channels, frame, &wav->encoded);
    write_encoded(wav);
}

bool recording_finish(Recording *recording, Error *error) {
    AtomicFile *file = &recording->file;
    bool whole = recording->gif
                     ? gif_finish(recording->gif) ||
                           error_set(error, "%s: cannot encode the GIF", file->path)
                     : recording->sample_bytes <= WAV_MAX_BYTES ||
                           error_set(error, "%s: over a WAV file's limit of 4 GiB", file->path);
    write_encoded(recording);
    if (!recording->gif) {
        wav_encode_header(recording->channels, recording->sample_bytes, &recording->encoded);
        atomic_patch(file, 0, recording->encoded.data, recording->encoded.size);
    }
    bool ok = whole && atomic_commit(file, error);
    recording_abandon(recording);
    return ok;
}

void recording_abandon(Recording *recording) {
    if (!recording) return;
    gif_destroy(recording->gif);
    atomic_abandon(&recording->file);
    buffer_free(&recording->encoded);
    free(recording);
}
