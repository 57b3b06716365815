#include "timeline/replay.h"

#include "base/text.h"
#include "input/encoding.h"

#include <string.h>

static const ReplayChange *changes_of(const ReplayTrack *track) {
    return ITEMS_OF(track->changes, const ReplayChange);
}

static size_t change_count(const ReplayTrack *track) {
    return track->changes.size / sizeof(ReplayChange);
}

/* How many of the track's changes happen by this frame. */
static size_t count_until(const ReplayTrack *track, int frame) {
    size_t low = 0, high = change_count(track);
    if (high == 0 || changes_of(track)[high - 1].frame <= frame) return high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (changes_of(track)[middle].frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

PlayerInput replay_track_input(const ReplayTrack *track, int frame) {
    size_t count = count_until(track, frame);
    if (count == 0) return (PlayerInput){0};
    const ReplayChange *change = &changes_of(track)[count - 1];
    PlayerInput input = {.held = change->held};
    if (change->frame != frame) return input;
    input.wheel = change->wheel;
    input.menu_item = change->menu_item;
    if (change->typed) {
        const char *typed = buffer_text(&track->typed) + change->typed - 1;
        memcpy(input.typed, typed, strlen(typed));
    }
    return input;
}

int replay_track_next_change(const ReplayTrack *track, int frame) {
    size_t count = count_until(track, frame);
    return count < change_count(track) ? changes_of(track)[count].frame : INT32_MAX;
}

int replay_track_last_change(const ReplayTrack *track) {
    return change_count(track) > 0 ? changes_of(track)[change_count(track) - 1].frame : 0;
}

static void truncate_track(ReplayTrack *track, int end) {
    size_t kept = count_until(track, end);
    for (size_t i = change_count(track); i-- > kept;) {
        if (changes_of(track)[i].typed) {
            buffer_truncate(&track->typed, changes_of(track)[i].typed - 1);
        }
    }
    buffer_truncate(&track->changes, kept * sizeof(ReplayChange));
}

void replay_track_record(ReplayTrack *track, int frame, const PlayerInput *input) {
    truncate_track(track, frame - 1);
    PlayerInput held = replay_track_input(track, frame);
    if (player_input_equal(&held, input)) return;
    ReplayChange change = {frame, .held = input->held, input->wheel, input->menu_item};
    if (input->typed[0]) {
        change.typed = (uint32_t)track->typed.size + 1;
        buffer_append(&track->typed, input->typed, strlen(input->typed) + 1);
    }
    buffer_append(&track->changes, &change, sizeof change);
}

void replay_track_free(ReplayTrack *track) {
    buffer_free(&track->changes);
    buffer_free(&track->typed);
}

void replay_begin(Replay *replay, const Start *start, uint64_t cart_hash) {
    Replay fresh = {.has_seed = true,
                    .has_save = true,
                    .has_cart_hash = true,
                    .seed = start->seed,
                    .cart_hash = cart_hash,
                    .player_count = start->player_count,
                    .online = start->online,
                    .limits = start->limits};
    memcpy(fresh.cards, start->cards, sizeof fresh.cards);
    buffer_append(&fresh.save, start->save.data, start->save.size);
    replay_free(replay);
    *replay = fresh;
}

void replay_free(Replay *replay) {
    buffer_free(&replay->save);
    buffer_free(&replay->mentions);
    for (int player = 0; player < MAX_PLAYERS; player++) replay_track_free(&replay->tracks[player]);
    *replay = (Replay){0};
}

Replay replay_copy(const Replay *replay) {
    Replay copy = *replay;
    copy.save = buffer_copy(&replay->save);
    copy.mentions = buffer_copy(&replay->mentions);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        copy.tracks[player].changes = buffer_copy(&replay->tracks[player].changes);
        copy.tracks[player].typed = buffer_copy(&replay->tracks[player].typed);
    }
    return copy;
}

Start replay_start(const Replay *replay) {
    Start start = {replay->seed, buffer_bytes(&replay->save), int_max(replay->player_count, 1),
                   replay->online, replay->limits};
    memcpy(start.cards, replay->cards, sizeof start.cards);
    return start;
}

void replay_record(Replay *replay, int frame, const FrameInput *input) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        replay_track_record(&replay->tracks[player], frame, &input->players[player]);
    }
    replay->end = frame;
}

void replay_truncate(Replay *replay, int end) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        truncate_track(&replay->tracks[player], end);
    }
    replay->end = int_min(replay->end, end);
}

FrameInput replay_input(const Replay *replay, int frame) {
    FrameInput input;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        input.players[player] = replay_track_input(&replay->tracks[player], frame);
    }
    return input;
}

bool replay_check_buttons(const Replay *replay, const OwnButtons *own, Error *error) {
    TextLines mentions = text_lines(buffer_bytes(&replay->mentions));
    Bytes place;
    for (int i = 0; i < MAX_OWN_BUTTONS && text_next_line(&mentions, &place); i++) {
        Bytes name = bytes_of(replay->own.names[i]);
        if (name.size == 0 || button_named_loosely(own, name) < BUTTON_COUNT) continue;
        Note note = NOTE_IN(error->message);
        note_format(&note, "%.*s: ", BYTES_ARGS(place));
        button_explain_unknown(own, name, &note);
        return false;
    }
    return true;
}

FrameInput replay_input_for(const Replay *replay, int frame, const OwnButtons *own) {
    FrameInput input = replay_input(replay, frame);
    for (int player = 0; player < MAX_PLAYERS; player++) {
        Held *held = &input.players[player].held;
        held->buttons = buttons_translate(held->buttons, &replay->own, own);
    }
    return input;
}
