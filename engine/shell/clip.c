#include "shell/clip.h"

#include "base/memory.h"

#include <stdlib.h>

void clip_add(Clip *clip, const Shot *picture) {
    if (clip->count > 0 && (clip->frames[0].image.width != picture->image.width ||
                            clip->frames[0].image.height != picture->image.height)) {
        clip_free(clip);
    }
    if (!clip->frames) clip->frames = memory_alloc(CLIP_FRAMES, sizeof(Shot));

    shot_copy(&clip->frames[(clip->first + clip->count) % CLIP_FRAMES], picture);
    if (clip->count == CLIP_FRAMES) {
        clip->first = (clip->first + 1) % CLIP_FRAMES;
    } else {
        clip->count++;
    }
}

const Shot *clip_frame(const Clip *clip, int index) {
    return &clip->frames[(clip->first + index) % CLIP_FRAMES];
}

void clip_free(Clip *clip) {
    for (int i = 0; i < clip->count; i++) shot_free(&clip->frames[i]);
    free(clip->frames);
    *clip = (Clip){0};
}
