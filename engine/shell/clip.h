/* The pictures of the last few seconds, for a GIF. Starts as {0}. */
#pragma once

#include "base/limits.h"
#include "gfx/shot.h"

enum { CLIP_SECONDS = 10, CLIP_FRAMES = CLIP_SECONDS * FRAME_RATE };

typedef struct {
    Shot *frames; /* a ring of CLIP_FRAMES */
    int first, count;
} Clip;

/* A picture of another size starts the clip afresh. */
void clip_add(Clip *clip, const Shot *picture);

/* The oldest is 0. */
const Shot *clip_frame(const Clip *clip, int index);

/* Leaves it empty, and ready for use. */
void clip_free(Clip *clip);
