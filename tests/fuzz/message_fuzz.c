/* Invites, streams, envelopes, messages and the bundle that a guest is sent: what decodes is put to
 * use. */
#include "fuzz.h"

#include "base/memory.h"
#include "online/bundle.h"
#include "online/message.h"
#include "online/net/stream.h"

static void try_message(Bytes input) {
    Message message, again;
    if (!message_decode(input, &message)) return;
    Buffer encoded = {0};
    message_encode(&message, &encoded);
    check(message_decode(buffer_bytes(&encoded), &again) && again.type == message.type);
    buffer_free(&encoded);

    InputLog log = {.seats = MAX_PLAYERS};
    for (int seat = 0; message.type == MESSAGE_SYNC && seat < MAX_PLAYERS; seat++) {
        span_apply(message.sync.spans[seat], &log, seat, NO_END);
        input_log_frame(&log, log.known[seat]);
    }
    input_log_free(&log);
}

static void try_envelope(Bytes input) {
    Envelope envelope;
    if (envelope_decode(input, &envelope) != REFUSAL_NONE) return;
    Buffer encoded = {0};
    envelope_encode(&envelope, &encoded);
    check(bytes_equal(buffer_bytes(&encoded), input));
    buffer_free(&encoded);
}

/* However a WebSocket cuts it up, each envelope that is taken lies within what came. */
static void try_stream(Bytes input) {
    Stream stream = {&(Connection){.open = true}};
    size_t piece = fuzz_byte(&input) + 1u, taken = 0;
    for (size_t at = 0; at < input.size; at += piece) {
        buffer_append(&stream.in, input.data + at,
                      input.size - at < piece ? input.size - at : piece);
        for (CarrierEvent event; stream_take(&stream, &event);) {
            if (event.type != ENDPOINT_ENVELOPE) continue;
            check(bytes_equal(event.bytes, (Bytes){input.data + taken + 2, event.bytes.size}));
            taken += 2 + event.bytes.size;
            try_envelope(event.bytes);
        }
    }
    stream_free(&stream);
}

/* Parsing looks no name up. */
static void try_invite(Bytes input) {
    char *text = memory_copy(input.data, input.size);
    Invite invite, again;
    Error error;
    if (invite_parse(text, &invite, &error)) {
        free(text);
        text = invite_format(&invite);
        check(invite_parse(text, &again, &error) &&
              secrets_equal(&invite.code, &again.code, sizeof(Code)));
        free(text);
        text = invite_format_link(&invite);
        check(invite_parse(text, &again, &error) && again.place.port == invite.place.port);
    }
    free(text);
}

void fuzz_one(Bytes input) {
    try_invite(input);
    try_envelope(input);
    try_stream(input);
    try_message(input);
    InputLog log = {0};
    Bundle bundle;
    Error error;
    if (bundle_decode(input, &bundle, &log, &error)) input_log_frame(&log, log.known[0]);
    input_log_free(&log);
}
