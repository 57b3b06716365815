#include "online/message.h"

#include "base/version.h"
#include "formats/save_data.h"

void codec_frame(Codec *codec, int *field) {
    codec_int(codec, field, 0, MAX_REPLAY_FRAME);
}

void codec_name(Codec *codec, Name *name) {
    codec_line(codec, name->text, NAME_MAX_CHARACTERS);
}

void codec_card(Codec *codec, Card *card) {
    Bytes data = card_data(card);
    codec_name(codec, &card->name);
    codec_string(codec, &data, MAX_CARD_DATA);
    if (codec->out || data.size == 0) return;
    codec->bad |= !save_data_check(data, &(Error){0}) || !card_set_data(card, data);
}

static void stamp(Codec *codec, uint32_t *field) {
    *field = (uint32_t)codec_number(codec, *field, sizeof *field, 0, UINT32_MAX);
}

static void doing(Codec *codec, Doing *field) {
    *field = codec_number(codec, *field, 1, 0, DOING_NAME);
}

static void hello(Codec *codec, Hello *hello) {
    codec_line(codec, hello->version, VERSION_MAX);
    if (strcmp(hello->version, CAIRN_VERSION) != 0) {
        codec->in.size = 0;
        return;
    }
    codec_bits(codec, &hello->identity);
    codec_name(codec, &hello->name);
    codec_flag(codec, &hello->spectator);
    codec_flag(codec, &hello->has_cart);
    codec_int(codec, &hello->round, 0, INT32_MAX);
    codec_int(codec, &hello->seat, NO_SEAT, MAX_PLAYERS - 1);
}

static void bye(Codec *codec, Bye *bye) {
    bye->reason = codec_number(codec, bye->reason, 1, 0, BYE_REASON_COUNT - 1);
    codec_frame(codec, &bye->frame);
    codec_line(codec, bye->version, VERSION_MAX);
}

static void welcome(Codec *codec, Welcome *welcome) {
    codec_int(codec, &welcome->serial, 0, UINT8_MAX);
    codec_int(codec, &welcome->round, 0, INT32_MAX);
    codec_int(codec, &welcome->seats, 1, MAX_PLAYERS);
    codec_int(codec, &welcome->seat, NO_SEAT, welcome->seats - 1);
    codec->bad |= welcome->seat == 0; /* the host's own */
    codec_int(codec, &welcome->bundle_size, 0, MAX_BUNDLE_BYTES);
}

static void roster(Codec *codec, Roster *roster) {
    for (SeatNews *seat = roster->seats; seat < roster->seats + MAX_PLAYERS; seat++) {
        seat->state = codec_number(codec, seat->state, 1, 0, SEAT_STATE_COUNT - 1);
        doing(codec, &seat->doing);
        codec_int(codec, &seat->ping_ms, 0, UINT16_MAX);
        codec_int(codec, &seat->seconds_left, 0, UINT16_MAX);
    }
    codec_int(codec, &roster->spectators, 0, MAX_GUESTS);
    codec_int(codec, &roster->starting_in, 0, UINT8_MAX);
}

static void sync_fields(Codec *codec, Sync *sync) {
    codec_int(codec, &sync->serial, 0, UINT8_MAX);
    bool *flags[] = {&sync->playing, &sync->done, &sync->calm, &sync->stays, &sync->mending};
    for (size_t i = 0; i < COUNT_OF(flags); i++) codec_flag(codec, flags[i]);
    doing(codec, &sync->doing);
    stamp(codec, &sync->stamp);
    stamp(codec, &sync->echo);
    codec_int(codec, &sync->received, 0, MAX_BUNDLE_BYTES);
    codec_frame(codec, &sync->frame);
    codec_int(codec, &sync->lead, -MAX_LEAD, MAX_LEAD);
    codec_frame(codec, &sync->confirmed);
    codec_bits(codec, &sync->hash);
    codec_frame(codec, &sync->last);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) codec_frame(codec, &sync->known[seat]);
    roster(codec, &sync->roster);
    for (Span *span = sync->spans; span < sync->spans + MAX_PLAYERS; span++) {
        codec_string(codec, &span->runs, SYNC_RUN_BYTES);
        if (span->runs.size == 0) continue;
        codec_frame(codec, &span->first);
        codec->bad |= !codec->out && span_last(*span) < 0;
    }
}

static void fields(Codec *codec, Message *message) {
    message->type = codec_number(codec, message->type, 1, 0, MESSAGE_NAMES);
    switch (message->type) {
    case MESSAGE_HELLO: hello(codec, &message->hello); break;
    case MESSAGE_BYE: bye(codec, &message->bye); break;
    case MESSAGE_WELCOME: welcome(codec, &message->welcome); break;
    case MESSAGE_CHUNK: codec_string(codec, &message->chunk, CHUNK_BYTES); break;
    case MESSAGE_SYNC: sync_fields(codec, &message->sync); break;
    case MESSAGE_CARD: codec_card(codec, &message->card); break;
    case MESSAGE_NAMES:
        for (int seat = 0; seat < MAX_PLAYERS; seat++) codec_name(codec, &message->names[seat]);
        break;
    default: codec->bad = true;
    }
}

void message_encode(const Message *message, Buffer *out) {
    Message copy = *message;
    fields(&(Codec){.out = out}, &copy);
}

bool message_decode(Bytes bytes, Message *message) {
    memset(message, 0, sizeof *message);
    Codec codec = {.in = bytes};
    fields(&codec, message);
    return codec_is_done(&codec) && bytes.size <= MAX_MESSAGE_BYTES;
}
