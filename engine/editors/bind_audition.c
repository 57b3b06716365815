/* `audition`: playing the sound or tune that is being edited. */
#include "editors/bindings.h"

#include <stdlib.h>

static Deck *arg_deck(lua_State *L) {
    return &studio_of(L)->audition.decks[arg_int(L, 1, 1, AUDITION_DECKS) - 1];
}

static int api_audition_load(lua_State *L) {
    const char *name = arg_c_string(L, 2);
    if (!sound_bank_takes(name)) arg_error(L, 2, "must name a sound or a tune");
    Error error;
    const Cart *cart = studio_of(L)->last_built;
    bool loaded =
        deck_load(arg_deck(L), name, arg_string(L, 3), cart ? cart->sounds : NULL, &error);
    return push_outcome(L, loaded, &error);
}

/* For each column and channel, the lowest and the highest value as signed bytes. Decoding all of a
 * long tune would take seconds, so of a stream only the start of each column is read. */
static void set_peaks(lua_State *L, const Sample *sample) {
    enum { COLUMNS = 512, STREAMED_FRAMES = 2048 };
    int8_t peaks[COLUMNS][SOUND_CHANNELS][2] = {0};
    for (int column = 0; column < COLUMNS; column++) {
        int at = (int)((int64_t)sample->length * column / COLUMNS);
        int end = int_max((int)((int64_t)sample->length * (column + 1) / COLUMNS), at + 1);
        if (!sample->frames) end = int_min(end, at + STREAMED_FRAMES);
        for (int count; at < int_min(end, sample->length); at += count) {
            const int16_t *values = sample_read(sample, at, &count);
            for (int i = 0; i < int_min(count, end - at) * sample->channels; i++) {
                int8_t *peak = peaks[column][i % sample->channels];
                peak[0] = (int8_t)int_min(peak[0], values[i] / 256);
                peak[1] = (int8_t)int_max(peak[1], values[i] / 256);
            }
        }
    }
    push_bytes(L, (Bytes){(const uint8_t *)peaks, sizeof peaks});
    lua_setfield(L, -2, "peaks");
}

/* Pushes a Waveform, as score/recordings.lua describes it. */
static int api_audition_load_recording(lua_State *L) {
    const char *name = arg_c_string(L, 2);
    if (!sound_bank_takes_sample(name)) arg_error(L, 2, "must name a recording");
    Error error;
    const Sample *sample = deck_load_recording(arg_deck(L), name, arg_string(L, 3), &error);
    if (!sample) return push_failure(L, &error);
    lua_newtable(L);
    set_integer(L, "rate", sample->rate);
    set_integer(L, "channels", sample->channels);
    set_integer(L, "length", sample->length);
    set_boolean(L, "marksLoop", sample->marks_loop);
    set_integer(L, "loopStart", sample->loop_start);
    set_integer(L, "loopEnd", sample->loop_end);
    set_peaks(L, sample);
    return 1;
}

static int api_audition_levels(lua_State *L) {
    const int16_t *samples = studio_of(L)->audition.sound.samples;
    for (int channel = 0; channel < SOUND_CHANNELS; channel++) {
        int peak = 0;
        for (int i = channel; i < FRAME_SAMPLES * SOUND_CHANNELS; i += SOUND_CHANNELS) {
            peak = int_max(peak, abs(samples[i]));
        }
        lua_pushnumber(L, peak / (double)INT16_MAX);
    }
    return SOUND_CHANNELS;
}

static int api_audition_play(lua_State *L) {
    deck_play(arg_deck(L), arg_int_or(L, 2, 0, INT32_MAX, 0), arg_flag(L, 3));
    return 0;
}

static int api_audition_stop(lua_State *L) {
    deck_stop(arg_deck(L));
    return 0;
}

static int api_audition_position(lua_State *L) {
    double position = deck_position(arg_deck(L));
    lua_pushnumber(L, position);
    return position >= 0;
}

const ApiEntry AUDITION_ENTRIES[] = {
    {"audition.load", api_audition_load, "deck: integer, name: string, text: string",
     "boolean?, string?", "Puts a sound or tune on deck 1 or 2. If it is playing, it carries on."},
    {"audition.loadRecording", api_audition_load_recording,
     "deck: integer, name: string, bytes: string", "table?, string?",
     "The same for a .wav or an .ogg, which it describes. Its steps are its samples."},
    {"audition.levels", api_audition_levels, "", "number, number",
     "The last frame's peaks on the left and the right, from 0 to 1."},
    {"audition.play", api_audition_play, "deck: integer, from?: integer, loop?: boolean", "",
     "Starts a deck; a tune, from any step."},
    {"audition.stop", api_audition_stop, "deck: integer", "", "Stops a deck."},
    {"audition.position", api_audition_position, "deck: integer", "number?",
     "The step that is playing, with a fraction."},
    {0},
};
