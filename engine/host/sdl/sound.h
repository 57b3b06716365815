/* The sound card, or the sound server. Without one the game plays silently, and goes on looking. */
#pragma once

#include "shell/sound_queue.h"

#include <SDL.h>

/* Starts as {0}, which is silent until sound_open. */
typedef struct {
    SDL_AudioDeviceID device;
    SoundQueue queue; /* shared with SDL's sound thread, under the device's lock */
    double next_try;  /* when to look again, while there is no device */
    bool wanted;
} Sound;

/* False if there is no device yet, and SDL_GetError says why. */
bool sound_open(Sound *sound);
void sound_close(Sound *sound);
void sound_play(Sound *sound, const SoundFrame *frame);

/* Waits a moment for the sound to run out and fade, since closing in mid-wave clicks. */
void sound_drain(Sound *sound);

/* Follows devices as they come and go. */
void sound_event(Sound *sound, const SDL_Event *event);

/* Call it often, with a time in seconds. While there is no device, it now and then connects anew.
 */
void sound_keep_trying(Sound *sound, double now);
