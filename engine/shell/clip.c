#include "shell/clip.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void clip_add(Clip *clip, const Image *picture, const Palette *palette) {
    if (clip->count > 0 && (clip->frames[0].image.width != picture->width ||
                            clip->frames[0].image.height != picture->height)) {
        clip_free(clip);
    }
    if (!clip->frames) clip->frames = memory_alloc(CLIP_FRAMES, sizeof(ClipFrame));

    ClipFrame *frame = &clip->frames[(clip->first + clip->count) % CLIP_FRAMES];
    if (clip->count == CLIP_FRAMES) {
        clip->first = (clip->first + 1) % CLIP_FRAMES;
    } else {
        clip->count++;
        frame->image = *picture;
        frame->image.pixels = memory_alloc(1, image_bytes(picture->width, picture->height));
    }
    frame->palette = *palette;
    memcpy(frame->image.pixels, picture->pixels, image_area(*picture));
}

const ClipFrame *clip_frame(const Clip *clip, int index) {
    return &clip->frames[(clip->first + index) % CLIP_FRAMES];
}

void clip_free(Clip *clip) {
    for (int i = 0; i < clip->count; i++) free(clip->frames[i].image.pixels);
    free(clip->frames);
    *clip = (Clip){0};
}
