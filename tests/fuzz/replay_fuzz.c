/* Replays: one that parses is written, and reads back the same. */
#include "fuzz.h"

#include "formats/save_data.h"
#include "input/encoding.h"
#include "timeline/replay.h"

void fuzz_one(Bytes input) {
    Replay replay = {0}, again = {0};
    Buffer text = {0};
    Error error;
    if (replay_parse(&replay, "a.replay", input, &error)) {
        check(replay.save.size == 0 || save_data_check(buffer_bytes(&replay.save), &error));
        check(replay.player_count >= 0 && replay.player_count <= MAX_PLAYERS);
        replay_format(&replay, &text);
        check(replay_parse(&again, "b.replay", buffer_bytes(&text), &error));
        const int frames[] = {1, 2, 3, 30, replay.end / 2, replay.end};
        for (size_t i = 0; i < COUNT_OF(frames); i++) {
            /* A cart's own buttons are numbered as the text first names them, so go by name. */
            FrameInput a = replay_input(&replay, frames[i]);
            FrameInput b = replay_input_for(&again, frames[i], &replay.own);
            for (int seat = 0; seat < MAX_PLAYERS; seat++) {
                check(player_input_equal(&a.players[seat], &b.players[seat]));
            }
        }
    }
    replay_free(&replay);
    replay_free(&again);
    buffer_free(&text);
}
