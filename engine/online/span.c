#include "online/span.h"

#include "base/wire.h"
#include "input/encoding.h"

#include <string.h>

enum { MAX_RUN = UINT16_MAX };

/* Returns the run's length, or 0 if there is no good one. */
static int take_run(Bytes *runs, PlayerInput *input) {
    uint64_t length;
    return wire_take(runs, sizeof(uint16_t), &length) && player_input_take(runs, input)
               ? (int)length
               : 0;
}

void span_encode(const InputLog *log, int seat, int first, int last, size_t room, Buffer *out) {
    const ReplayTrack *track = &log->tracks[seat];
    for (size_t end = out->size + room; first <= last;) {
        PlayerInput input = replay_track_input(track, first);
        int length =
            int_min(int_min(replay_track_next_change(track, first), last + 1) - first, MAX_RUN);
        size_t before = out->size;
        wire_put(out, (uint64_t)length, sizeof(uint16_t));
        player_input_put(out, &input);
        if (out->size > end) {
            buffer_truncate(out, before);
            return;
        }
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
        if (frame <= log->known[seat]) input = (PlayerInput){input.held};
        input_log_extend(log, seat, int_min(frame + length - 1, limit), &input);
        frame += length;
    }
}
