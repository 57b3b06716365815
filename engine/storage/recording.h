/* Files of what a run looked and sounded like: a screenshot, or a GIF or WAV written as it goes. */
#pragma once

#include "audio/frame.h"
#include "base/error.h"
#include "gfx/shot.h"

bool screenshot_write(const char *path, const Shot *shot, int scale, Error *error);

typedef struct Recording Recording;

/* NULL if the path cannot be written. Nothing appears there until recording_finish. */
Recording *recording_start_gif(const char *path, int scale, Error *error);
Recording *recording_start_wav(const char *path, bool stereo, Error *error);

void recording_add_picture(Recording *gif, const Shot *shot);
void recording_add_sound(Recording *wav, const SoundFrame *frame);

/* Either one frees it. Abandoning NULL does nothing. */
bool recording_finish(Recording *recording, Error *error);
void recording_abandon(Recording *recording);
