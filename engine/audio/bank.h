/* A cart's sounds and tunes, compiled from their text (docs/sound.md), and its recordings. A
 * bank lives on the heap and never changes once its cart is built. */
#pragma once

#include "audio/sample.h"
#include "base/buffer.h"
#include "base/error.h"

typedef struct SoundBank SoundBank;

SoundBank *sound_bank_create(void);
void sound_bank_destroy(SoundBank *bank);

/* Gives a finished bank one more owner. It lasts until each has destroyed it. */
SoundBank *sound_bank_share(SoundBank *bank);

/* Whether a cart's file is "sounds/NAME.sound" or "music/NAME.music". */
bool sound_bank_takes(const char *file_name);

/* Compiles a file that the bank takes. On failure the bank is as it was. */
bool sound_bank_add(SoundBank *bank, const char *file_name, Bytes text, Error *error);

/* For a bank with no recordings. The bytes are good only for the same program, which trusts them.
 * Reading finishes a new bank. The bytes must be aligned for any number, and outlast it. */
void sound_bank_write(const SoundBank *bank, Buffer *out);
void sound_bank_read(SoundBank *bank, Bytes in);

/* Whether a cart's file is "sounds/NAME.wav", "sounds/NAME.ogg" or "music/NAME.ogg". */
bool sound_bank_takes_sample(const char *file_name);

/* The bytes that further samples may take. */
size_t sound_bank_room(const SoundBank *bank);

/* Takes over a reference to the sample of such a file. Instruments can then name it, and if
 * `playable` it is also a sound or tune by itself. */
void sound_bank_add_sample(SoundBank *bank, const char *file_name, Sample *sample, bool playable);

/* Keeps why a file in one of those folders has no sample, as the error for whatever names it. */
void sound_bank_add_problem(SoundBank *bank, const char *file_name, const char *why);

/* NULL if that file gave none. */
Sample *sound_bank_sample(const SoundBank *bank, const char *file_name);

/* For a file that is being edited: instruments can name the samples of `other`, which may be NULL,
 * and a name that it lacks is silence and no error. */
void sound_bank_borrow_samples(SoundBank *bank, const SoundBank *other);
