#include "timeline/input_log.h"

void input_log_free(InputLog *log) {
    for (int seat = 0; seat < MAX_PLAYERS; seat++) replay_track_free(&log->tracks[seat]);
    *log = (InputLog){0};
}

void input_log_extend(InputLog *log, int seat, int last, const PlayerInput *input) {
    if (last <= log->known[seat]) return;
    replay_track_record(&log->tracks[seat], log->known[seat] + 1, input);
    log->known[seat] = last;
}

int input_log_complete(const InputLog *log) {
    int complete = log->known[0];
    for (int seat = 1; seat < log->seats; seat++) complete = int_min(complete, log->known[seat]);
    return complete;
}

int input_log_last_change(const InputLog *log) {
    int last = 0;
    for (int seat = 0; seat < log->seats; seat++) {
        last = int_max(last, replay_track_last_change(&log->tracks[seat]));
    }
    return last;
}

FrameInput input_log_frame(const InputLog *log, int frame) {
    FrameInput input = {0};
    for (int seat = 0; seat < log->seats; seat++) {
        input.players[seat] = replay_track_input(&log->tracks[seat], frame);
    }
    return input;
}
