/* A cart's sounds and tunes, compiled from their text (docs/sound.md). A bank lives on the
 * heap and never changes once its cart is built. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct SoundBank SoundBank;

SoundBank *sound_bank_create(void);
void sound_bank_destroy(SoundBank *bank);

/* Whether a cart's file is "sounds/NAME.sound" or "music/NAME.music". */
bool sound_bank_takes(const char *file_name);

/* Compiles a file that the bank takes. On failure the bank is as it was. */
bool sound_bank_add(SoundBank *bank, const char *file_name, Bytes text, Error *error);
