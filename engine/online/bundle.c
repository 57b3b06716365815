#include "online/bundle.h"

#include "base/wire.h"
#include "formats/save_data.h"
#include "online/message.h"

static void start_fields(Codec *codec, Start *start) {
    start->online = true;
    start->seed = codec_number(codec, start->seed, sizeof start->seed, 0, -1);
    codec_int(codec, &start->player_count, 1, MAX_PLAYERS);
    Limits *limits = &start->limits;
    codec_int(codec, &limits->memory_mib, 0, MEMORY_MIB_MAX);
    codec_int(codec, &limits->frame_seconds, 0, FRAME_SECONDS_MAX);
    codec->bad |= (limits->memory_mib && limits->memory_mib < MEMORY_MIB_MIN) ||
                  (limits->frame_seconds && limits->frame_seconds < FRAME_SECONDS_MIN);
    for (int seat = 0; seat < start->player_count; seat++) codec_card(codec, &start->cards[seat]);
    codec_string(codec, &start->save, INT32_MAX);
}

void bundle_encode_head(const Start *start, const InputLog *log, Buffer *out) {
    wire_put(out, start != NULL, 1);
    if (!start) return;
    Start copy = *start;
    start_fields(&(Codec){out}, &copy);
    for (int seat = 0; seat < start->player_count; seat++) {
        Buffer runs = {0};
        span_encode(log, seat, 1, log->known[seat], SIZE_MAX, &runs);
        wire_put_string(out, buffer_bytes(&runs));
        buffer_free(&runs);
    }
}

bool bundle_decode(Bytes bytes, Bundle *bundle, InputLog *log, Error *error) {
    Codec codec = {.in = bytes};
    Start *start = &bundle->start;
    *bundle = (Bundle){0};
    codec_flag(&codec, &bundle->has_round);
    if (bundle->has_round) start_fields(&codec, start);
    if (codec.bad) return error_set(error, "it is damaged or cut short");
    if (start->save.size > 0 && !save_data_check(start->save, error)) return false;
    log->seats = start->player_count;
    for (int seat = 0; seat < log->seats; seat++) {
        Span span = {.first = 1};
        if (!wire_take_string(&codec.in, &span.runs) || span_last(span) < 0) {
            return error_set(error, "player %d's input is damaged", seat + 1);
        }
        span_apply(span, log, seat, MAX_REPLAY_FRAME);
    }
    bundle->package = codec.in;
    return true;
}
