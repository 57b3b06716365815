/* A tick's frames are first laid out in a row, with the loop unrolled. If they are to be slowed,
 * each output is then gathered from the frames around it. If they are to be hurried, each frame is
 * scattered over the outputs around it, which leaves out what is too high for the output's rate. */
#include "audio/sampler.h"

#include "base/util.h"

#define ONE (UINT64_C(1) << 32)

enum {
    MAX_STEP = 16, /* frames to an output, which bounds the work */
    END_FADE = 32, /* frames, in case a sample was cut off in mid-wave */
    REACH = SINC_TAPS / 2,
    MAX_ROW = (TICK_SAMPLES + SINC_TAPS) * MAX_STEP,
};

/* Of a mono sample, only the first channel is filled. */
typedef struct {
    float channels[2][MAX_ROW];
} Row;

void sampler_start(Sampler *sampler, int index, double frame, float level) {
    *sampler =
        (Sampler){index, (uint64_t)(frame * ONE), .level = frame == 0 ? level : 0, .started = true};
}

void sampler_tune(Sampler *sampler, const Sample *sample, double ratio) {
    double step = ratio * sample->rate / SAMPLE_RATE;
    sampler->step = step < MAX_STEP ? (uint64_t)(step * ONE) : MAX_STEP * ONE;
}

/* Frames that lie in a row both in the sample and as it is played. */
typedef struct {
    int first, count;
    bool silent;                  /* they are before the start or past the end */
    bool seam_behind, seam_ahead; /* the loop was gone round, or will be */
} Run;

static Run find_run(const Sampler *sampler, const Sample *sample, int at, int most) {
    int start = sample->loop_start, end = sample->loop_end, span = end - start;
    Run run = {at, .seam_behind = sampler->wrapped, .seam_ahead = sampler->loop};
    if (sampler->loop && at >= end) {
        run.first = start + (at - end) % span;
        run.seam_behind = true;
    } else if (sampler->wrapped && at < start) {
        run.first = end - 1 - (start - 1 - at) % span;
        run.seam_ahead = true;
    }
    run.silent = run.first < 0 || run.first >= sample->length;
    int stop = run.first < 0 ? 0 : run.seam_ahead ? end : sample->length;
    run.count = run.first >= sample->length ? most : int_min(stop - run.first, most);
    return run;
}

static void smooth_ends(const Sample *sample, const Run *run, const Seam *seam, float *values) {
    int first = run->first, stop = first + run->count;
    int start = sample->loop_start, end = sample->loop_end;
    if (run->seam_behind) {
        for (int at = first; at < int_min(stop, start + SEAM_FRAMES); at++) {
            values[at - first] = sample_mend(seam, values[at - first], (float)(at - start) + 0.5f);
        }
    }
    if (run->seam_ahead) {
        for (int at = int_max(first, end - SEAM_FRAMES); at < stop; at++) {
            values[at - first] = sample_mend(seam, values[at - first], (float)(at - end) + 0.5f);
        }
        return;
    }
    for (int at = int_max(first, sample->length - END_FADE); at < stop; at++) {
        values[at - first] *= (float)(sample->length - at) / END_FADE;
    }
}

static void lay_out(const Sampler *sampler, const Sample *sample, int first, int count, Row *row) {
    for (int done = 0; done < count;) {
        Run run = find_run(sampler, sample, first + done, count - done);
        int ready = run.count;
        const int16_t *frames = run.silent ? NULL : sample_read(sample, run.first, &ready);
        run.count = int_min(run.count, ready);
        for (int c = 0; c < sample->channels; c++) {
            float *values = &row->channels[c][done];
            if (!frames) {
                memset(values, 0, (size_t)run.count * sizeof *values);
                continue;
            }
            for (int i = 0; i < run.count; i++) values[i] = frames[i * sample->channels + c];
            smooth_ends(sample, &run, &sample->seams[c], values);
        }
        done += run.count;
    }
}

/* A tick, with room on either side for what is scattered past its ends. */
typedef struct {
    float channels[2][SINC_TAPS + TICK_VECTORS * LANES + SINC_TAPS];
} Outputs;

static void copy(const Sampler *sampler, const Sample *sample, Row *row, Outputs *out) {
    lay_out(sampler, sample, (int)(sampler->position / ONE), TICK_SAMPLES, row);
    for (int c = 0; c < sample->channels; c++) {
        memcpy(&out->channels[c][SINC_TAPS], row->channels[c], TICK_SAMPLES * sizeof(float));
    }
}

static void slow(const Sampler *sampler, const Sample *sample, const SincTable *table, Row *row,
                 Outputs *out) {
    uint64_t at = sampler->position % ONE;
    int count = (int)((at + sampler->step * (TICK_SAMPLES - 1)) / ONE) + SINC_TAPS;
    lay_out(sampler, sample, (int)(sampler->position / ONE) - SINC_BEHIND, count, row);
    for (int i = 0; i < TICK_SAMPLES; i++, at += sampler->step) {
        SincWeights weights = sinc_weights(table, (uint32_t)at);
        for (int c = 0; c < sample->channels; c++) {
            out->channels[c][SINC_TAPS + i] = sinc_gather(&weights, &row->channels[c][at / ONE]);
        }
    }
}

static void hurry(const Sampler *sampler, const Sample *sample, const SincTable *table, Row *row,
                  Outputs *out) {
    double step = (double)sampler->step / ONE, fraction = (double)(sampler->position % ONE) / ONE;
    int behind = (int)(REACH * step), count = behind + (int)((TICK_SAMPLES + REACH - 1) * step) + 1;
    lay_out(sampler, sample, (int)(sampler->position / ONE) - behind, count, row);
    /* Where each frame falls among the outputs, less SINC_BEHIND. */
    uint64_t at = (uint64_t)((SINC_TAPS - SINC_BEHIND - (behind + fraction) / step) * ONE);
    uint64_t stride = (uint64_t)(ONE / step);
    float share = (float)(1 / step);
    for (int i = 0; i < count; i++, at += stride) {
        SincWeights weights = sinc_weights(table, (uint32_t)at);
        for (int c = 0; c < sample->channels; c++) {
            sinc_scatter(&weights, row->channels[c][i] * share, &out->channels[c][at / ONE]);
        }
    }
}

static void render(const Sampler *sampler, const Sample *sample, const SincTable *table,
                   float level, StereoMix *mix) {
    Row row;
    Outputs out = {0};
    if (sampler->step == ONE && sampler->position % ONE == 0) {
        copy(sampler, sample, &row, &out);
    } else {
        (sampler->step <= ONE ? slow : hurry)(sampler, sample, table, &row, &out);
    }
    const float *left = &out.channels[0][SINC_TAPS];
    const float *right = &out.channels[sample->channels - 1][SINC_TAPS];
    TickMix *side = sample->channels == 2 ? stereo_mix_side(mix) : NULL;
    Ramp ramp = ramp_between(sampler->level, level);
    for (int i = 0; i < TICK_VECTORS; i++, left += LANES, right += LANES) {
        Samples gain = ramp_next(&ramp) * (0.5f / -INT16_MIN);
        mix->mid.vectors[i] += (samples_at(left) + samples_at(right)) * gain;
        if (side) side->vectors[i] += (samples_at(left) - samples_at(right)) * gain;
    }
}

void sampler_run(Sampler *sampler, const Sample *sample, const SincTable *table, float level,
                 StereoMix *mix) {
    if (sampler->ended) return;
    if (mix && (level > 0 || sampler->level > 0)) render(sampler, sample, table, level, mix);
    sampler->peak = sample_peak(sample, (int)(sampler->position / ONE));
    sampler->position += sampler->step * TICK_SAMPLES;
    uint64_t start = (uint64_t)sample->loop_start * ONE, end = (uint64_t)sample->loop_end * ONE;
    if (sampler->loop && sampler->position >= end) {
        sampler->position = start + (sampler->position - end) % (end - start);
        sampler->wrapped = true;
    }
    sampler->ended = sampler->position >= (uint64_t)sample->length * ONE;
    sampler->level = sampler->ended ? 0 : level;
}
