/* The sound card. Without one the game plays silently, and takes up one that appears later. */
#pragma once

#include "shell/sound_queue.h"

#include <SDL.h>

/* Starts as {0}, which is silent. */
typedef struct {
    SDL_AudioDeviceID device;
    SoundQueue queue; /* shared with SDL's sound thread, under the device's lock */
} Sound;

/* False if there is no device, and SDL_GetError says why. */
bool sound_open(Sound *sound);
void sound_close(Sound *sound);
void sound_play(Sound *sound, const SoundFrame *frame);

/* Waits a moment for the sound to run out and fade, since closing in mid-wave clicks. */
void sound_drain(Sound *sound);

/* Follows devices as they come and go. */
void sound_event(Sound *sound, const SDL_Event *event);
