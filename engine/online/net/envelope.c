#include "online/net/envelope.h"

#include "base/limits.h"
#include "online/codec.h"

static const char *const REFUSALS[REFUSAL_COUNT] = {
    [REFUSAL_SILENCE] = "no answer",
    [REFUSAL_NONE] = "the connection was closed",
    [REFUSAL_VERSION] = "the two ends run different versions of Cairn",
    [REFUSAL_WRONG_CODE] = "no game there has that code",
    [REFUSAL_ROOM_FULL] = "the game is full",
    [REFUSAL_RELAY_FULL] = "the relay is full",
    [REFUSAL_HOST_AWAY] = "the game's host has lost its connection",
    [REFUSAL_MALFORMED] = "a malformed packet",
    [REFUSAL_OVERSIZED] = "an oversized packet",
    [REFUSAL_TOO_FAST] = "too many packets",
    [REFUSAL_TOO_SLOW] = "too much was waiting to be delivered",
    [REFUSAL_STOPPING] = "the relay is stopping",
    [REFUSAL_CROWDED] = "too many connections from one address",
};

const char *refusal_text(Refusal refusal) {
    return REFUSALS[refusal];
}

Delivery envelope_delivery(const Envelope *envelope) {
    if (envelope->type == ENVELOPE_DATA) return envelope->delivery;
    return envelope->type == ENVELOPE_ALIVE ? SEND_ONCE : SEND_RELIABLY;
}

static void listing_fields(Codec *codec, Listing *listing) {
    codec_block(codec, &listing->code, sizeof listing->code);
    codec_line(codec, listing->name, LISTED_CHARACTERS);
    codec_line(codec, listing->game, LISTED_CHARACTERS);
    listing->seats = (uint8_t)codec_number(codec, listing->seats, 1, 1, MAX_PLAYERS);
    listing->players = (uint8_t)codec_number(codec, listing->players, 1, 0, listing->seats);
    listing->spectators = (uint8_t)codec_number(codec, listing->spectators, 1, 0, MAX_GUESTS);
    codec_flag(codec, &listing->playing);
}

/* False for a greeting of another version, whose other fields are not read. */
static bool fields(Codec *codec, Envelope *envelope) {
    EnvelopeType type = envelope->type = codec_number(codec, envelope->type, 1, 0, ENVELOPE_LIST);
    bool has_room = type == ENVELOPE_KNOCK || type == ENVELOPE_OPEN;
    codec->bad |= type < ENVELOPE_KNOCK;
    if ((has_room || type == ENVELOPE_LIST) &&
        codec_number(codec, ENVELOPE_VERSION, 1, 0, UINT8_MAX) != ENVELOPE_VERSION) {
        return codec->bad;
    }
    if (has_room) codec_block(codec, &envelope->room, sizeof envelope->room);
    if (type == ENVELOPE_OPEN) codec_block(codec, &envelope->key, sizeof envelope->key);
    if (type == ENVELOPE_LIST) listing_fields(codec, &envelope->listing);
    if (type == ENVELOPE_CLOSE)
        envelope->refusal = codec_number(codec, envelope->refusal, 1, 0, REFUSAL_COUNT - 1);
    if (type == ENVELOPE_DATA || type == ENVELOPE_CAME || type == ENVELOPE_WENT)
        envelope->guest = (uint16_t)codec_number(codec, envelope->guest, 2, 0, UINT16_MAX);
    if (type == ENVELOPE_DATA) {
        envelope->delivery = codec_number(codec, envelope->delivery, 1, 0, SEND_RELIABLY);
        codec_rest(codec, &envelope->message);
    }
    return true;
}

void envelope_encode(const Envelope *envelope, Buffer *out) {
    Envelope copy = *envelope;
    fields(&(Codec){.out = out}, &copy);
}

Refusal envelope_decode(Bytes bytes, Envelope *envelope) {
    *envelope = (Envelope){0};
    Codec codec = {.in = bytes};
    if (bytes.size > MAX_ENVELOPE_BYTES) return REFUSAL_OVERSIZED;
    if (!fields(&codec, envelope)) return REFUSAL_VERSION;
    return codec_is_done(&codec) ? REFUSAL_NONE : REFUSAL_MALFORMED;
}
