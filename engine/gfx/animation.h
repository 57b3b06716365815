/* When an image's frames are shown, and the named parts of them. */
#pragma once

#include "base/buffer.h"

enum { MAX_ANIMATION_PARTS = 4096 }; /* frames, tags, or keys of slices */

typedef struct {
    Bytes name;
    int first, last; /* frames, from 0 */
    bool backwards;  /* it starts at `last` */
    bool bounces;    /* each pass turns round where the one before ended */
    int passes;      /* 0 for no end */
} AnimationTag;

/* A slice as it is from `frame` on. It is hidden while it has no size. */
typedef struct {
    Bytes name;
    int slice; /* the same for each key of one slice */
    int64_t frame;
    int32_t box[4]; /* x, y, width and height */
    bool has_center, has_pivot;
    int32_t center[4], pivot[2];
} SliceKey;

typedef struct {
    int frame_count;
    int *durations;          /* in the console's frames; each is at least 1 */
    Buffer tags, slice_keys; /* arrays */
    Buffer names; /* an array of the strings that it owns; other names point into its file */
} Animation;

void animation_free(Animation *animation);

/* From milliseconds. */
int animation_duration(int ms);

/* NULL if it has none of that name. */
const AnimationTag *animation_tag(const Animation *animation, Bytes name);

/* The frame that is due at a time. After its last pass a tag stays on the frame where that ended,
 * and `ended` is set. */
int animation_frame(const Animation *animation, const AnimationTag *tag, int64_t time, bool *ended);
