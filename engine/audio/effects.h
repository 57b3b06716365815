/* What lies between a voice and the mix: a low-pass filter, the pan, and an echo, in that order.
 * Unlike the oscillators, the filter and the echo remember the signal. So a voice that uses either
 * is computed even in a frame that nobody hears. */
#pragma once

#include "audio/mix.h"

enum { MIN_CUTOFF = 20, MAX_CUTOFF = 20000 };

typedef struct {
    float pan;       /* -1 to 1 */
    float cutoff;    /* in hertz; 0 for no filter */
    float resonance; /* 0 to 1 */
    float echo;      /* each repeat's level, as a share of the last one's; 0 for no echo */
    int echo_delay;  /* in ticks */
    int echo_repeats;
} EffectSettings;

/* Starts as {0}. */
typedef struct {
    EffectSettings settings; /* may be changed between ticks */
    float pan;               /* where the last tick ended */
    float dry, wet;          /* the same, for the shares that go round and through the filter */
    float tuned_to;          /* the filter's last cutoff */
    float memory[2][2];      /* the filter's, for the mid and the side */
} VoiceEffects;

/* The echoes that are due in one tick. */
typedef struct {
    int16_t mid[TICK_VECTORS * LANES], side[TICK_VECTORS * LANES];
    float load;
    bool used, wide;
} EchoTick;

/* The echoes yet to be heard. Voices add their repeats to the ticks ahead, so one ring serves any
 * number of delays. Starts as {0}, which drops them all. */
typedef struct {
    EchoTick *ring;
    int size, now;
    int pending; /* ticks until the last one has been heard */
} Echoes;

/* Where the voices of a tick go. */
typedef struct {
    StereoMix *mix; /* NULL if nobody hears it */
    Echoes *echoes;
} Bus;

/* Where a voice is to add its tick: the bus's mix, `scratch`, or NULL if it need not be computed.
 * `silent` tells that nothing was heard of the voice in the last tick. */
StereoMix *effects_begin(VoiceEffects *effects, const Bus *bus, bool silent, StereoMix *scratch);

/* Passes what effects_begin gave on to the bus. `load` is the voice's at the end of the tick, and
 * `silent` tells that it has fallen silent by then. */
void effects_end(VoiceEffects *effects, const Bus *bus, StereoMix *signal, float load, bool silent);

/* Adds the echoes that are due to the bus's mix, moves on a tick, and returns their load. */
float echoes_run(const Bus *bus);
