/* What a PICO-8 sound plays, with its loop, effects, arpeggios and instruments worked out. */
#pragma once

#include "formats/pico8/pico8.h"

/* Waves from PICO8_WAVES on are the ones drawn in sounds 0 to 7. */
enum { PICO8_WAVES = 8, PICO8_TIMBRES = 2 * PICO8_WAVES };

/* A run of PICO-8's ticks over which the pitch and the level move in a straight line. */
typedef struct {
    int ticks;
    int timbre;
    int pitch[2];    /* at its start and end, in semitones above C0 */
    double level[2]; /* from 0 to 1 */
    bool vibrato;
} Span;

/* The ticks that a note lasts. */
int pico8_speed(const Pico8Sound *sound);
bool pico8_loops(const Pico8Sound *sound);
/* The notes up to the end of its loop, or else its own end. */
int pico8_length(const Pico8Sound *sound);
/* Appends the Spans of the first `ticks` of a sound. One that ends before that is followed by
 * silence. */
void pico8_spans(const Pico8Memory *memory, int index, int ticks, Buffer *out);

static inline bool span_is_silent(const Span *span) {
    return span->level[0] == 0 && span->level[1] == 0;
}
