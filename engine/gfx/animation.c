#include "gfx/animation.h"

#include "base/limits.h"

#include <assert.h>
#include <stdlib.h>

void animation_free(Animation *animation) {
    for (int i = 0; i < ITEM_COUNT(animation->names, char *); i++)
        free(ITEMS_OF(animation->names, char *)[i]);
    buffer_free(&animation->names);
    buffer_free(&animation->tags);
    buffer_free(&animation->slice_keys);
    free(animation->durations);
}

int animation_duration(int ms) {
    return int_max((ms * FRAME_RATE + 500) / 1000, 1);
}

const AnimationTag *animation_tag(const Animation *animation, Bytes name) {
    const AnimationTag *tags = ITEMS_OF(animation->tags, AnimationTag);
    for (int i = 0; i < ITEM_COUNT(animation->tags, AnimationTag); i++) {
        if (bytes_equal(tags[i].name, name)) return &tags[i];
    }
    return NULL;
}

/* The frame at a step of one round: a pass, or if it bounces a pass there and another back. */
static int frame_at_step(const AnimationTag *tag, int step) {
    int span = tag->last - tag->first, along = step <= span ? step : 2 * span - step;
    return tag->backwards ? tag->last - along : tag->first + along;
}

static int64_t time_of_steps(const Animation *animation, const AnimationTag *tag, int steps) {
    int64_t time = 0;
    for (int step = 0; step < steps; step++) time += animation->durations[frame_at_step(tag, step)];
    return time;
}

/* A bounce does not show the frame where it turns twice. */
int animation_frame(const Animation *animation, const AnimationTag *tag, int64_t time,
                    bool *ended) {
    int span = tag->last - tag->first;
    bool bounces = tag->bounces && span > 0;
    int round_steps = bounces ? 2 * span : span + 1;
    int64_t round_time = time_of_steps(animation, tag, round_steps);
    assert(round_steps > 0 && round_time > 0);
    *ended = false;
    if (tag->passes > 0) {
        int steps = bounces ? tag->passes * span + 1 : tag->passes * round_steps;
        *ended = time >= steps / round_steps * round_time +
                             time_of_steps(animation, tag, steps % round_steps);
        if (*ended) return frame_at_step(tag, (steps - 1) % round_steps);
        if (time < 0) time = 0;
    }
    time = (time % round_time + round_time) % round_time;
    int step = 0;
    while ((time -= animation->durations[frame_at_step(tag, step)]) >= 0) step++;
    return frame_at_step(tag, step);
}
