/* Writing a replay's text. */
#include "input/encoding.h"
#include "timeline/replay.h"

#include <inttypes.h>
#include <stdio.h>

enum { SAVE_BYTES_PER_LINE = 40 };

/* The oldest version that can say it all, so that an older Cairn plays what it can. */
static int version_needed(const Replay *replay) {
    int version =
        replay->limits.memory_mib || replay->limits.frame_seconds || replay->report ? 2 : 1;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        if (replay->cards[player].name.text[0] || replay->cards[player].size > 0) version = 2;
        const Buffer *changes = &replay->tracks[player].changes;
        for (size_t at = 0; at < changes->size; at += sizeof(ReplayChange)) {
            const ReplayChange *change = (const ReplayChange *)(changes->data + at);
            PlayerInput input = {change->held, .wheel = change->wheel, change->menu_item};
            version = int_max(version, player_input_version(&input));
        }
    }
    return version;
}

static void format_hex(const char *start, Bytes data, Buffer *out) {
    for (size_t i = 0; i < data.size; i++) {
        if (i % SAVE_BYTES_PER_LINE == 0) buffer_format(out, "%s ", start);
        bool last = (i + 1) % SAVE_BYTES_PER_LINE == 0 || i + 1 == data.size;
        buffer_format(out, last ? "%02x\n" : "%02x", data.data[i]);
    }
}

static void format_start(const Replay *replay, Buffer *out) {
    buffer_format(out, "cairn-replay %d\n", version_needed(replay));
    if (replay->edited) {
        buffer_format(out,
                      "edited # the cart changed during the run, so this may not reproduce it\n");
    }
    if (replay->report) buffer_format(out, "report\n");
    if (replay->has_cart_hash) buffer_format(out, "cart %016" PRIx64 "\n", replay->cart_hash);
    if (replay->has_seed) buffer_format(out, "seed %" PRId64 "\n", replay->seed);
    if (replay->player_count > 1) buffer_format(out, "players %d\n", replay->player_count);
    if (replay->online) buffer_format(out, "online\n");
    if (replay->limits.memory_mib) buffer_format(out, "memory %d\n", replay->limits.memory_mib);
    if (replay->limits.frame_seconds)
        buffer_format(out, "frame-limit %d\n", replay->limits.frame_seconds);
    if (replay->has_save && replay->save.size == 0) buffer_format(out, "save -\n");
    format_hex("save", buffer_bytes(&replay->save), out);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        const Card *card = &replay->cards[player];
        char start[32];
        snprintf(start, sizeof start, "name %d", player + 1);
        if (card->name.text[0]) replay_format_text(start, card->name.text, out);
        snprintf(start, sizeof start, "data %d", player + 1);
        format_hex(start, card_data(card), out);
    }
}

static void format_change(const Replay *replay, int player, int frame, Buffer *out) {
    PlayerInput before = replay_track_input(&replay->tracks[player], frame - 1);
    PlayerInput now = replay_track_input(&replay->tracks[player], frame);
    char start[32];
    snprintf(start, sizeof start, player > 0 ? "%d p%d" : "%d", frame, player + 1);
    player_input_format(&before.held, &now, &replay->own, start, out);
}

/* The first frame after `frame` in which anyone does something new; or INT32_MAX. */
static int next_change(const Replay *replay, int frame) {
    int next = INT32_MAX;
    for (int player = 0; player < MAX_PLAYERS; player++)
        next = int_min(next, replay_track_next_change(&replay->tracks[player], frame));
    return next;
}

void replay_format(const Replay *replay, Buffer *out) {
    format_start(replay, out);
    for (int frame = 0; (frame = next_change(replay, frame)) != INT32_MAX;) {
        for (int player = 0; player < MAX_PLAYERS; player++) {
            if (replay_track_next_change(&replay->tracks[player], frame - 1) == frame)
                format_change(replay, player, frame, out);
        }
    }
    buffer_format(out, "end %d\n", replay->end);
}
