/* A keyframe is taken whenever replaying from the last would take too long, and is compressed a
 * slice a frame so that no frame stalls. One taken after an edit is pinned, because no replay
 * leads to it. Over budget, the keyframes that matter least are dropped, which only makes some
 * seeks slower. If pinned ones take the room, the history begins later instead.
 *
 * Edits can come faster than they are compressed, as while a number is dragged. The newest keyframe
 * is then replaced, so in the history that edit and the one before it happen together. */
#include "timeline/history.h"

#include "base/memory.h"
#include "console/frame.h"
#include "timeline/packer.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define KEYFRAME_COST_NS UINT64_C(25000000)

enum {
    MAX_GAP = 1200,       /* frames between keyframes, however cheap they are */
    MAX_UNPACKED = 3,     /* keyframes that may wait to be compressed */
    WAYPOINT_FRAMES = 40, /* so that stepping backwards seldom needs a keyframe */
    CLIMB_FRAMES = 10,
};

typedef struct {
    Snapshot state;  /* once packed, its `arena` is compressed */
    size_t raw_size; /* 0 until it is packed */
    bool pinned;
    uint64_t cost_ns; /* of the frames since the one before */
} Keyframe;

struct History {
    Console *console;
    const Replay *log;
    Keyframe *keyframes;
    size_t count;
    uint64_t cost_ns; /* of the frames since the last keyframe... */
    int timed_until;  /* ...up to this one */

    /* Uncompressed states between keyframes, which make stepping backwards quick. A seek leaves
     * `waypoint` a little before where it ended. history_prepare moves `climb` on a few frames at
     * each call, and keeps it as `foothold` once it is a little before the waypoint. */
    Snapshot waypoint, climb, foothold;
    bool has_waypoint, climbing, has_foothold;

    Packer packer;
};

History *history_create(Console *console, const Replay *log) {
    History *history = memory_alloc(1, sizeof *history);
    history->console = console;
    history->log = log;
    packer_init(&history->packer);
    return history;
}

static void drop(History *history, size_t index) {
    Keyframe *keyframe = &history->keyframes[index];
    packer_forget(&history->packer, &keyframe->state.arena);
    if (index + 1 < history->count) keyframe[1].cost_ns += keyframe->cost_ns;
    snapshot_free(&keyframe->state);
    memmove(keyframe, keyframe + 1, (--history->count - index) * sizeof *keyframe);
}

void history_forget_after(History *history, int frame) {
    while (history->count > 0 && history->keyframes[history->count - 1].state.frame > frame) {
        drop(history, history->count - 1);
    }
    if (history->waypoint.frame > frame) history->has_waypoint = false;
    if (history->foothold.frame > frame) history->has_foothold = false;
    if (history->climb.frame > frame) history->climbing = false;
    history->timed_until = int_min(history->timed_until, frame);
}

void history_destroy(History *history) {
    if (!history) return;
    history_forget_after(history, -1);
    packer_free(&history->packer);
    snapshot_free(&history->waypoint);
    snapshot_free(&history->foothold);
    snapshot_free(&history->climb);
    free(history->keyframes);
    free(history);
}

/* ---- Staying within the budget ---- */

/* A pinned keyframe also keeps its own version of the cart alive. */
static size_t bytes_of_keyframe(const Keyframe *keyframe) {
    const Cart *cart = keyframe->state.cart;
    return keyframe->state.arena.size +
           (keyframe->pinned ? cart->files.bytes + cart->asset_bytes : 0);
}

size_t history_bytes(const History *history) {
    size_t bytes = history->waypoint.arena.capacity + history->foothold.arena.capacity +
                   history->climb.arena.capacity + packer_bytes(&history->packer);
    for (size_t i = 0; i < history->count; i++) bytes += bytes_of_keyframe(&history->keyframes[i]);
    return bytes;
}

/* The keyframe whose loss would slow seeks least, where the distant past counts for less. If only
 * pinned ones are left, it is the first. */
static size_t least_needed(const History *history) {
    const Keyframe *keyframes = history->keyframes;
    int newest = keyframes[history->count - 1].state.frame;
    size_t choice = 0;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < history->count; i++) {
        double gap = (double)(keyframes[i].cost_ns + keyframes[i + 1].cost_ns) +
                     (keyframes[i + 1].state.frame - keyframes[i - 1].state.frame);
        double harm = gap / sqrt(sqrt(newest - keyframes[i].state.frame));
        if (keyframes[i].pinned || harm >= least) continue;
        choice = i;
        least = harm;
    }
    return choice;
}

static void keep_budget(History *history) {
    while (history->count > 2) {
        size_t packed = 0, pinned = 0;
        for (const Keyframe *each = history->keyframes; each < history->keyframes + history->count;
             each++) {
            if (each->raw_size) packed += bytes_of_keyframe(each);
            if (each->raw_size && each->pinned) pinned += bytes_of_keyframe(each);
        }
        if (packed <= HISTORY_BUDGET) return;
        drop(history, pinned > HISTORY_BUDGET / 2 ? 0 : least_needed(history));
    }
}

/* ---- Compressing ---- */

/* The oldest of those still to be compressed, which are always the last few. */
static size_t first_unpacked(const History *history) {
    size_t index = history->count;
    while (index > 0 && !history->keyframes[index - 1].raw_size) index--;
    return index;
}

static void pack_slice(History *history) {
    size_t index = first_unpacked(history);
    if (index == history->count) return;
    Keyframe *keyframe = &history->keyframes[index];
    size_t raw_size = keyframe->state.arena.size;
    if (!packer_step(&history->packer, &keyframe->state.arena)) return;
    keyframe->raw_size = raw_size;
    keep_budget(history);
}

static void restore(History *history, const Keyframe *keyframe) {
    Snapshot state = keyframe->state;
    if (keyframe->raw_size) {
        state.arena = packer_unpack(&history->packer, &keyframe->state.arena, keyframe->raw_size);
    }
    console_restore(history->console, &state);
    if (keyframe->raw_size) buffer_free(&state.arena);
}

/* ---- Recording ---- */

static int present(const History *history) {
    return console_machine(history->console)->frame;
}

static void add_keyframe(History *history, bool pinned) {
    history->keyframes = memory_resize(history->keyframes, history->count + 1, sizeof(Keyframe));
    Keyframe *keyframe = &history->keyframes[history->count++];
    *keyframe = (Keyframe){.pinned = pinned, .cost_ns = history->cost_ns};
    console_snapshot(history->console, &keyframe->state);
    history->cost_ns = 0;
    history->timed_until = keyframe->state.frame;
}

void history_reset(History *history) {
    history_forget_after(history, -1);
    add_keyframe(history, true);
    packer_set_base(&history->packer, &history->keyframes[0].state.arena);
}

void history_note_edit(History *history) {
    history_forget_after(history, present(history) - 1);
    if (history->count - first_unpacked(history) == MAX_UNPACKED) drop(history, history->count - 1);
    add_keyframe(history, true);
}

void history_note_frame(History *history) {
    pack_slice(history);
    int frame = present(history);
    if (frame <= history->timed_until) return;
    history->timed_until = frame;
    history->cost_ns += console_output(history->console)->frame_ns;

    int gap = frame - history->keyframes[history->count - 1].state.frame;
    bool due = history->cost_ns >= KEYFRAME_COST_NS || gap >= MAX_GAP;
    /* Just after a collection there is least to keep. */
    bool collected = frame % COLLECT_INTERVAL == 0;
    if (collected && due && first_unpacked(history) == history->count) add_keyframe(history, false);
}

/* ---- Seeking ---- */

int history_first(const History *history) {
    return history->count ? history->keyframes[0].state.frame : 0;
}

static const Keyframe *keyframe_before(const History *history, int frame) {
    const Keyframe *keyframe = &history->keyframes[history->count - 1];
    while (keyframe > history->keyframes && keyframe->state.frame > frame) keyframe--;
    return keyframe;
}

int history_keyframe_before(const History *history, int frame) {
    return keyframe_before(history, frame)->state.frame;
}

/* The latest known state that is not past `frame`. It is compressed if it is the keyframe's. */
static const Snapshot *nearest(const History *history, int frame) {
    const Snapshot *best = &keyframe_before(history, frame)->state;
    const Snapshot *const others[] = {history->has_waypoint ? &history->waypoint : best,
                                      history->has_foothold ? &history->foothold : best};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i]->frame <= frame && others[i]->frame > best->frame) best = others[i];
    }
    return best;
}

static void go_near(History *history, int frame, bool intact) {
    const Keyframe *keyframe = keyframe_before(history, frame);
    const Snapshot *best = nearest(history, frame);
    if (intact && present(history) <= frame && present(history) >= best->frame) return;
    if (best == &keyframe->state) {
        restore(history, keyframe);
    } else {
        console_restore(history->console, best);
    }
}

bool history_seek(History *history, int frame, bool intact, Fault *fault) {
    assert(history->count > 0);
    frame = int_clamp(frame, history_first(history),
                      int_max(history->log->end, history_first(history)));
    bool reached = true;
    go_near(history, frame, intact);
    while (present(history) < frame) {
        int next = present(history) + 1;
        FrameInput input = replay_input(history->log, next);
        if (!console_step(history->console, &input, STEP_UNHEARD)) {
            *fault = *console_fault(history->console);
            reached = false;
            frame = int_max(next - 1, history_first(history));
            go_near(history, frame, false);
            continue;
        }
        history_note_frame(history);
        if (next == frame - WAYPOINT_FRAMES) {
            console_snapshot(history->console, &history->waypoint);
            history->has_waypoint = true;
        }
    }
    return reached;
}

bool history_prepare(History *history, int frame, Snapshot *spare) {
    int needed = frame - WAYPOINT_FRAMES, goal = needed - WAYPOINT_FRAMES;
    if (goal < history_first(history) || nearest(history, needed)->frame >= goal) return false;
    console_snapshot(history->console, spare);
    bool goes_on = history->climbing && history->climb.frame <= goal;
    if (goes_on) console_restore(history->console, &history->climb);
    go_near(history, goal, goes_on);
    Fault ignored;
    bool reached =
        history_seek(history, int_min(present(history) + CLIMB_FRAMES, goal), true, &ignored);
    history->climbing = present(history) < goal;
    history->has_foothold |= !history->climbing;
    console_snapshot(history->console, history->climbing ? &history->climb : &history->foothold);
    console_restore(history->console, spare);
    return reached;
}
