#include "online/net/stream.h"

#include "base/wire.h"
#include "online/net/endpoint.h"

enum {
    SIZE_BYTES = 2,
    /* With more than this waiting to be sent, a SEND_ONCE message would come too late, and is
       dropped. */
    STALE_BYTES = 128 * 1024,
    MAX_WAITING_BYTES = 1280 * 1024, /* a host's pieces of a cart for all its guests, and more */
};

void stream_free(Stream *stream) {
    buffer_free(&stream->in);
    buffer_free(&stream->out);
}

bool stream_take(Stream *stream, CarrierEvent *event) {
    if (!stream->connection) stream->taken = stream->in.size;
    *event = (CarrierEvent){ENDPOINT_OPENED, stream->connection};
    if (stream->connection && !stream->announced) return stream->announced = true;

    Bytes waiting = bytes_after(buffer_bytes(&stream->in), stream->taken), rest = waiting;
    uint64_t size;
    /* One that is too large is refused as soon as there is enough of it to show that. */
    if (wire_take(&rest, SIZE_BYTES, &size) &&
        wire_take_bytes(&rest, size > MAX_ENVELOPE_BYTES ? MAX_ENVELOPE_BYTES + 1 : size,
                        &event->bytes)) {
        event->type = ENDPOINT_ENVELOPE;
        stream->taken += waiting.size - rest.size;
        return true;
    }
    if (waiting.size > 0) memmove(stream->in.data, waiting.data, waiting.size);
    buffer_truncate(&stream->in, waiting.size);
    stream->taken = 0;
    return false;
}

bool stream_end(Stream *stream, const char *detail, CarrierEvent *event) {
    *event = (CarrierEvent){ENDPOINT_CLOSED, stream->connection, .detail = detail};
    stream->connection = NULL;
    return event->connection != NULL;
}

void stream_send(Connection *connection, Bytes bytes, Delivery delivery) {
    Buffer *out = &((Stream *)connection->handle)->out;
    if (delivery == SEND_ONCE && out->size > STALE_BYTES) return;
    wire_put(out, bytes.size, SIZE_BYTES);
    buffer_append(out, bytes.data, bytes.size);
}

bool stream_is_congested(const Connection *connection) {
    return ((const Stream *)connection->handle)->out.size > MAX_WAITING_BYTES;
}

void stream_close(Connection *connection, Refusal refusal) {
    Stream *stream = connection->handle;
    if (refusal == REFUSAL_TOO_SLOW) buffer_free(&stream->out);
    connection_send(connection, &(Envelope){ENVELOPE_CLOSE, .refusal = refusal});
    stream->connection = NULL;
}
