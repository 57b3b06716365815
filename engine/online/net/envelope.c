#include "online/net/envelope.h"

#include "base/wire.h"

#include <string.h>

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
};

const char *refusal_text(Refusal refusal) {
    return REFUSALS[refusal];
}

static bool has_code(EnvelopeType type) {
    return type == ENVELOPE_KNOCK || type == ENVELOPE_OPEN;
}

static bool has_guest(EnvelopeType type) {
    return type == ENVELOPE_DATA || type == ENVELOPE_CAME || type == ENVELOPE_WENT;
}

void envelope_encode(const Envelope *envelope, Buffer *out) {
    EnvelopeType type = envelope->type;
    wire_put(out, type, 1);
    if (has_code(type)) {
        wire_put(out, ENVELOPE_VERSION, 1);
        buffer_append(out, envelope->code.bytes, CODE_BYTES);
    }
    if (type == ENVELOPE_OPEN) buffer_append(out, envelope->key.bytes, CODE_BYTES);
    if (has_guest(type)) wire_put(out, envelope->guest, sizeof envelope->guest);
    if (type == ENVELOPE_DATA) buffer_append(out, envelope->message.data, envelope->message.size);
}

static bool take_code(Bytes *in, Code *code) {
    Bytes bytes;
    return wire_take_bytes(in, CODE_BYTES, &bytes) && memcpy(code->bytes, bytes.data, CODE_BYTES);
}

Refusal envelope_decode(Bytes bytes, Envelope *envelope) {
    uint64_t type, version, guest = 0;
    if (!wire_take(&bytes, 1, &type) || type < ENVELOPE_KNOCK || type > ENVELOPE_ALIVE) {
        return REFUSAL_MALFORMED;
    }
    *envelope = (Envelope){.type = (EnvelopeType)type};
    if (has_code(envelope->type)) {
        if (!wire_take(&bytes, 1, &version)) return REFUSAL_MALFORMED;
        if (version != ENVELOPE_VERSION) return REFUSAL_VERSION;
        if (!take_code(&bytes, &envelope->code)) return REFUSAL_MALFORMED;
    }
    if ((type == ENVELOPE_OPEN && !take_code(&bytes, &envelope->key)) ||
        (has_guest(envelope->type) && !wire_take(&bytes, sizeof envelope->guest, &guest))) {
        return REFUSAL_MALFORMED;
    }
    envelope->guest = (uint16_t)guest;
    if (type != ENVELOPE_DATA) return bytes.size == 0 ? REFUSAL_NONE : REFUSAL_MALFORMED;
    envelope->message = bytes;
    return bytes.size <= MAX_MESSAGE_BYTES ? REFUSAL_NONE : REFUSAL_OVERSIZED;
}
