/* The editors' own sound, apart from the game's: one file playing, such as a tune, and another
 * over it, such as a note. Starts as {0}. */
#pragma once

#include "audio/synth.h"

enum { AUDITION_DECKS = 2 };

typedef struct {
    SoundBank *bank; /* of one score; NULL until a file is loaded */
    Synth synth;
    int ringing; /* frames for which the last notes may still sound */
} Deck;

typedef struct {
    Deck decks[AUDITION_DECKS];
    SoundFrame sound; /* the last frame's */
} Audition;

void audition_free(Audition *audition);

/* A frame's sound, or NULL if nothing is playing. */
const SoundFrame *audition_render(Audition *audition);

/* Loads a sound or tune. If one of that name is playing, it carries on from where it was. */
bool deck_load(Deck *deck, const char *name, Bytes text, const SoundBank *samples, Error *error);

/* A cart's .wav or .ogg file. The deck keeps the sample, which it returns; NULL if that fails. */
const Sample *deck_load_recording(Deck *deck, const char *name, Bytes file, Error *error);

/* A tune starts at step `from`. */
void deck_play(Deck *deck, int from, bool loop);
void deck_stop(Deck *deck);

/* In steps; negative if nothing is playing. */
double deck_position(const Deck *deck);
