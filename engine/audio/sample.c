#include "audio/sample.h"

#include "base/limits.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PEAK_FRAMES = 2048,     /* to each entry of `peaks` */
    SHORTEST_MENDED = 1024, /* a shorter loop is the cycle of a wave, and its jump is meant */
    SEAM_SURVEY = 64,       /* frames on either side that show how rough the wave is by itself */
    TURN_WEIGHT = 16, /* a turn counts as the jump that it would grow to in this many frames */
    USUAL_TEMPO = 60,
};

static const float STREAM_PEAK = 0.7f; /* a guess, since knowing would take decoding all of it */

bool sample_charge(size_t *memory, size_t bytes, size_t room, Error *error) {
    *memory += bytes;
    return *memory <= room ||
           error_set(error,
                     "the cart's recordings are over the limit of %zu MiB in memory; a long "
                     "one belongs in music/ as an .ogg",
                     MAX_SAMPLE_BYTES / MIB);
}

static bool check_shape(int64_t rate, int channels, int64_t length, Error *error) {
    if (rate < MIN_SAMPLE_RATE || rate > MAX_SAMPLE_RATE) {
        return error_set(error, "its rate is %lld Hz, and must be from %d to %d", (long long)rate,
                         MIN_SAMPLE_RATE, MAX_SAMPLE_RATE);
    }
    if (channels < 1 || channels > MAX_SAMPLE_CHANNELS) {
        return error_set(error, "it has %d channels, and must have 1 to %d", channels,
                         MAX_SAMPLE_CHANNELS);
    }
    if (length <= 0) return error_set(error, "there is no sound in it");
    return length <= rate * MAX_SAMPLE_SECONDS ||
           error_set(error, "it is over the limit of an hour");
}

Sample *sample_create(int64_t rate, int channels, int64_t length, bool streamed, size_t room,
                      Error *error) {
    if (!check_shape(rate, channels, length, error)) return NULL;
    Sample sample = {1,
                     (int)rate,
                     int_min(channels, 2),
                     (int)length,
                     .loop_end = (int)length,
                     .tempo = USUAL_TEMPO};
    if (!streamed) {
        size_t frame_bytes = sizeof(int16_t) * (size_t)sample.channels;
        size_t frames = size_min((size_t)length, MAX_SAMPLE_BYTES); /* a size may have 32 bits */
        if (!sample_charge(&sample.memory, frames * frame_bytes, room, error)) return NULL;
        sample.frames = memory_alloc(frames, frame_bytes);
    }
    return memory_copy(&sample, sizeof sample);
}

void sample_mark_loop(Sample *sample, int64_t start, int64_t end) {
    if (end == (int64_t)sample->length + 1) end--; /* as some programs count */
    if (start < 0 || start >= end || end > sample->length) return;
    sample->loop_start = (int)start;
    sample->loop_end = (int)end;
    sample->marks_loop = true;
}

Sample *sample_retain(Sample *sample) {
    sample->references++;
    return sample;
}

void sample_release(Sample *sample) {
    if (!sample || --sample->references > 0) return;
    if (sample->stream.close) sample->stream.close(sample->stream.decoder);
    free(sample->frames);
    free(sample->peaks);
    free(sample);
}

const int16_t *sample_read(const Sample *sample, int first, int *count) {
    if (!sample->frames) return sample->stream.read(sample->stream.decoder, first, count);
    *count = sample->length - first;
    return sample->frames + (size_t)first * (size_t)sample->channels;
}

/* ---- Peaks, for the limiter ---- */

static void measure_peaks(Sample *sample) {
    int values = sample->length * sample->channels, each = PEAK_FRAMES * sample->channels;
    sample->peaks = memory_alloc((size_t)sample->length / PEAK_FRAMES + 2, 1);
    for (int first = 0; first < values; first += each) {
        int peak = 0;
        for (int i = first, end = int_min(first + each, values); i < end; i++) {
            peak = int_max(peak, abs(sample->frames[i]));
        }
        sample->peaks[first / each] = (uint8_t)(peak * UINT8_MAX / -INT16_MIN);
    }
}

float sample_peak(const Sample *sample, int frame) {
    if (!sample->peaks) return STREAM_PEAK;
    const uint8_t *here = &sample->peaks[int_min(frame, sample->length) / PEAK_FRAMES];
    return (float)int_max(here[0], here[1]) / UINT8_MAX;
}

/* ---- The seam ---- */

/* For a place between two frames: how far the step there is from the mean of its neighbours. */
static float jump_at(const float *after) {
    return after[0] - after[-1] - (after[1] - after[0] + after[-1] - after[-2]) / 2;
}

static float turn_at(const float *after) {
    return (after[1] - after[0]) - (after[-1] - after[-2]);
}

/* A seam that is no rougher than the wave around it is left alone. */
static Seam measure_seam(const Sample *sample, int channel) {
    float wave[2 * SEAM_SURVEY], *middle = wave + SEAM_SURVEY, peak = 0;
    for (int i = -SEAM_SURVEY, count; i < SEAM_SURVEY; i++) {
        int frame = (i < 0 ? sample->loop_end : sample->loop_start) + i;
        middle[i] = sample_read(sample, frame, &count)[channel];
        peak = fmaxf(peak, fabsf(middle[i]));
    }
    float usual_jump = 0, usual_turn = 0;
    for (int i = 2 - SEAM_SURVEY; i <= SEAM_SURVEY - 2; i++) {
        if (abs(i) < 2) continue;
        usual_jump = fmaxf(usual_jump, fabsf(jump_at(middle + i)));
        usual_turn = fmaxf(usual_turn, fabsf(turn_at(middle + i)));
    }
    Seam seam = {jump_at(middle), turn_at(middle), SEAM_FRAMES};
    if (fabsf(seam.jump) <= 2 * usual_jump) seam.jump = 0;
    if (fabsf(seam.turn) <= 2 * usual_turn) seam.turn = 0;
    /* The wider a turn is spread, the higher the bump that it leaves. */
    if (seam.turn != 0) seam.turn_width = fminf(SEAM_FRAMES, 2 * peak / fabsf(seam.turn));
    float misfit = fabsf(seam.jump) + fabsf(seam.turn) * TURN_WEIGHT;
    if (misfit > 0) seam.dip = fminf(1, 2 * misfit / peak);
    return seam;
}

/* Each side goes half way to meet the other, along curves that fade out smoothly. The worse
 * the fit, the more the level dips too, so that those curves add no thump or peak of their own. */
float sample_mend(const Seam *seam, float value, float distance) {
    float away = fabsf(distance), near = 1 - away / SEAM_FRAMES;
    float ease = near * near * (3 - 2 * near), jump = seam->jump * ease;
    float left = away < seam->turn_width ? 1 - away / seam->turn_width : 0;
    value += ((distance < 0 ? jump : -jump) - seam->turn * away * left * left) / 2;
    return value * (1 - seam->dip * ease);
}

void sample_finish(Sample *sample) {
    if (sample->frames) measure_peaks(sample);
    if (sample->loop_end - sample->loop_start < SHORTEST_MENDED) return;
    for (int c = 0; c < sample->channels; c++) sample->seams[c] = measure_seam(sample, c);
}

/* ---- More than two channels ---- */

Downmix downmix_of(const char *places) {
    enum { FULL = 10, HALF_POWER = 7 };
    Downmix downmix = {(int)strlen(places)};
    for (int side = 0; side < 2; side++) {
        int total = 0;
        for (int i = 0; i < downmix.channels; i++) {
            bool shares = places[i] == "lr"[side] || places[i] == 'C';
            downmix.weights[i][side] = places[i] == "LR"[side] ? FULL : shares ? HALF_POWER : 0;
            total += downmix.weights[i][side];
        }
        downmix.total = int_max(downmix.total, total);
    }
    return downmix;
}

void downmix_frame(const Downmix *downmix, const int32_t values[], int16_t *out) {
    for (int side = 0; side < int_min(downmix->channels, 2); side++) {
        int value = values[side];
        if (downmix->channels > 2) {
            value = 0;
            for (int i = 0; i < downmix->channels; i++)
                value += values[i] * downmix->weights[i][side];
            value /= downmix->total;
        }
        out[side] = (int16_t)int_clamp(value, INT16_MIN, INT16_MAX);
    }
}
