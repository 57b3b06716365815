#include "online/span.h"

#include "base/wire.h"

#include <string.h>

enum { RUN_HEAD_BYTES = 9, MAX_RUN = UINT16_MAX, POINTER_BIT = 1 << 15 };

static void put_run(Buffer *out, int length, const PlayerInput *input) {
    size_t typed = strlen(input->typed);
    wire_put(out, (uint64_t)length, sizeof(uint16_t));
    wire_put(out, input->buttons | (input->pointer_down ? POINTER_BIT : 0), sizeof(uint16_t));
    wire_put(out, (uint16_t)input->pointer_x, sizeof(uint16_t));
    wire_put(out, (uint16_t)input->pointer_y, sizeof(uint16_t));
    wire_put(out, typed, 1);
    buffer_append(out, input->typed, typed);
}

/* Returns the run's length, or 0 if there is no good one. */
static int take_run(Bytes *runs, PlayerInput *input) {
    uint64_t length, buttons, x, y, size;
    Bytes typed;
    if (!wire_take(runs, sizeof(uint16_t), &length) ||
        !wire_take(runs, sizeof(uint16_t), &buttons) || !wire_take(runs, sizeof(uint16_t), &x) ||
        !wire_take(runs, sizeof(uint16_t), &y) || !wire_take(runs, 1, &size) ||
        !wire_take_bytes(runs, size, &typed)) {
        return 0;
    }
    *input = (PlayerInput){.buttons = (uint16_t)(buttons & ~(uint64_t)POINTER_BIT),
                           .pointer_x = (int16_t)x,
                           .pointer_y = (int16_t)y,
                           .pointer_down = buttons & POINTER_BIT};
    if (input->buttons >> BUTTON_COUNT || size > TYPED_MAX || memchr(typed.data, 0, size)) return 0;
    memcpy(input->typed, typed.data, size);
    return (int)length;
}

void span_encode(const InputLog *log, int seat, int first, int last, size_t room, Buffer *out) {
    const ReplayTrack *track = &log->tracks[seat];
    while (first <= last) {
        PlayerInput input = replay_track_input(track, first), held = input;
        size_t size = RUN_HEAD_BYTES + strlen(input.typed);
        if (size > room) return;
        held.typed[0] = '\0';
        int length = 1;
        for (; first + length <= last && length < MAX_RUN; length++) {
            PlayerInput next = replay_track_input(track, first + length);
            if (!player_input_equal(&held, &next)) break;
        }
        put_run(out, length, &input);
        room -= size;
        first += length;
    }
}

int span_last(Span span) {
    int last = span.first - 1;
    while (span.runs.size > 0 && last >= 0) {
        PlayerInput input;
        int length = take_run(&span.runs, &input);
        last = length > 0 && length <= MAX_REPLAY_FRAME - last ? last + length : -1;
    }
    return last;
}

void span_apply(Span span, InputLog *log, int seat, int limit) {
    if (span.first > log->known[seat] + 1) return;
    for (int frame = span.first; span.runs.size > 0;) {
        PlayerInput input;
        int length = take_run(&span.runs, &input);
        if (frame <= log->known[seat]) input.typed[0] = '\0';
        input_log_extend(log, seat, int_min(frame + length - 1, limit), &input);
        frame += length;
    }
}
