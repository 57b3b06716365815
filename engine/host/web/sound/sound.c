/* The sound queue as a module of its own, which runs on the browser's audio thread.
 * source.js writes and reads samples in `block`. */
#include "shell/sound_queue.h"

#include <emscripten.h>

enum { MAX_BLOCK = 4096 };

EMSCRIPTEN_KEEPALIVE int16_t *sound_open(int device_rate, int device_block);
EMSCRIPTEN_KEEPALIVE void sound_push(void);
EMSCRIPTEN_KEEPALIVE void sound_pull(int count);

static SoundQueue queue;
static union {
    SoundFrame frame;
    int16_t samples[MAX_BLOCK * SOUND_CHANNELS];
} block;

int16_t *sound_open(int device_rate, int device_block) {
    sound_queue_init(&queue, device_rate, device_block);
    return block.samples;
}

void sound_push(void) {
    sound_queue_push(&queue, &block.frame);
}

void sound_pull(int count) {
    sound_queue_pull(&queue, block.samples, count < MAX_BLOCK ? count : MAX_BLOCK);
}
