/* One description of each message serves both ways: a Codec writes a field, or reads and checks it.
 */
#include "online/message.h"

#include "base/version.h"
#include "base/wire.h"

#include <string.h>

typedef struct {
    Buffer *out; /* NULL when reading */
    Bytes in;
    bool bad;
} Codec;

/* A number from `low` to `high` is sent as its distance from `low`. */
static int64_t number(Codec *codec, int64_t value, size_t size, int64_t low, int64_t high) {
    uint64_t distance = (uint64_t)value - (uint64_t)low;
    if (codec->out) {
        wire_put(codec->out, distance, size);
    } else if (!wire_take(&codec->in, size, &distance) ||
               distance > (uint64_t)high - (uint64_t)low) {
        codec->bad = true;
        return low;
    }
    return (int64_t)(distance + (uint64_t)low);
}

static void small(Codec *codec, int *field, int low, int high) {
    *field = (int)number(codec, *field, high - low > UINT8_MAX ? 2 : 1, low, high);
}

static void flag(Codec *codec, bool *field) {
    *field = number(codec, *field, 1, 0, 1);
}

static void frame(Codec *codec, int *field) {
    *field = (int)number(codec, *field, sizeof(uint32_t), 0, MAX_REPLAY_FRAME);
}

static void stamp(Codec *codec, uint32_t *field) {
    *field = (uint32_t)number(codec, *field, sizeof *field, 0, UINT32_MAX);
}

static void bundle_size(Codec *codec, size_t *field) {
    *field = (size_t)number(codec, (int64_t)*field, sizeof(uint32_t), 0, MAX_BUNDLE_BYTES);
}

static void bits(Codec *codec, uint64_t *field) {
    *field = (uint64_t)number(codec, (int64_t)*field, sizeof *field, 0, -1);
}

static void string(Codec *codec, Bytes *field, int longest) {
    int size = (int)field->size;
    small(codec, &size, 0, longest);
    if (codec->out) {
        buffer_append(codec->out, field->data, field->size);
    } else if (!wire_take_bytes(&codec->in, (uint64_t)size, field)) {
        codec->bad = true;
    }
}

/* It is shown to the user, so only printable ASCII passes. */
static void version(Codec *codec, char field[VERSION_MAX + 1]) {
    Bytes text = bytes_of(field);
    string(codec, &text, VERSION_MAX);
    for (size_t i = 0; i < text.size; i++) {
        codec->bad |= text.data[i] <= ' ' || text.data[i] > '~';
        field[i] = (char)text.data[i];
    }
}

static void hello(Codec *codec, Hello *hello) {
    version(codec, hello->version);
    if (strcmp(hello->version, CAIRN_VERSION) != 0) {
        codec->in.size = 0;
        return;
    }
    bits(codec, &hello->identity);
    flag(codec, &hello->spectator);
    flag(codec, &hello->has_game);
}

static void bye(Codec *codec, Bye *bye) {
    bye->reason = (ByeReason)number(codec, bye->reason, 1, 0, BYE_REASON_COUNT - 1);
    frame(codec, &bye->frame);
    version(codec, bye->version);
}

static void welcome(Codec *codec, Welcome *welcome) {
    small(codec, &welcome->seats, 1, MAX_PLAYERS);
    small(codec, &welcome->seat, NO_SEAT, welcome->seats - 1);
    codec->bad |= welcome->seat == 0; /* the host's own */
    welcome->seed = number(codec, welcome->seed, sizeof welcome->seed, 0, -1);
    bundle_size(codec, &welcome->bundle_size);
}

static void roster(Codec *codec, Roster *roster) {
    for (SeatNews *seat = roster->seats; seat < roster->seats + MAX_PLAYERS; seat++) {
        seat->state = (SeatState)number(codec, seat->state, 1, 0, SEAT_STATE_COUNT - 1);
        small(codec, &seat->ping_ms, 0, UINT16_MAX);
        small(codec, &seat->seconds_left, 0, UINT16_MAX);
    }
    small(codec, &roster->spectators, 0, MAX_GUESTS);
}

static void sync_fields(Codec *codec, Sync *sync) {
    flag(codec, &sync->playing);
    flag(codec, &sync->done);
    stamp(codec, &sync->stamp);
    stamp(codec, &sync->echo);
    bundle_size(codec, &sync->received);
    frame(codec, &sync->frame);
    small(codec, &sync->lead, -MAX_LEAD, MAX_LEAD);
    frame(codec, &sync->confirmed);
    bits(codec, &sync->hash);
    frame(codec, &sync->last);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) frame(codec, &sync->known[seat]);
    roster(codec, &sync->roster);
    for (Span *span = sync->spans; span < sync->spans + MAX_PLAYERS; span++) {
        string(codec, &span->runs, SYNC_RUN_BYTES);
        if (span->runs.size == 0) continue;
        frame(codec, &span->first);
        codec->bad |= !codec->out && span_last(*span) < 0;
    }
}

static void fields(Codec *codec, Message *message) {
    message->type = (MessageType)number(codec, message->type, 1, 0, MESSAGE_SYNC);
    switch (message->type) {
    case MESSAGE_HELLO: hello(codec, &message->hello); break;
    case MESSAGE_BYE: bye(codec, &message->bye); break;
    case MESSAGE_WELCOME: welcome(codec, &message->welcome); break;
    case MESSAGE_CHUNK: string(codec, &message->chunk, CHUNK_BYTES); break;
    case MESSAGE_SYNC: sync_fields(codec, &message->sync); break;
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
    return !codec.bad && codec.in.size == 0 && bytes.size <= MAX_MESSAGE_BYTES;
}
