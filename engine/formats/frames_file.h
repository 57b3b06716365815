/* NAME.json, which cuts NAME.png into frames. It is what Aseprite writes with a sprite sheet, with
 * `frames` as an array or as a hash. docs/art.md lists the fields that are read. */
#pragma once

#include "base/error.h"
#include "gfx/animation.h"

/* A rectangle of the picture, and where it lies in a frame that may have been trimmed to it. */
typedef struct {
    int x, y, width, height;
    int left, top, whole_width, whole_height;
    Bytes key; /* in a hash */
} FrameCut;

typedef struct {
    Animation animation;
    FrameCut *cuts; /* one for each frame */
} FramesFile;

/* `width` and `height` are the picture's. Free it after a failure too. */
bool frames_file_parse(const char *name, Bytes text, int width, int height, FramesFile *file,
                       Error *error);
void frames_file_free(FramesFile *file);
