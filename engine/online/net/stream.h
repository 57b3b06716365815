/* Envelopes over a WebSocket. Its messages are only pieces of one stream of bytes, in which each
 * envelope follows its size in two bytes. So many go in one write, and none is put together from
 * fragments. */
#pragma once

#include "online/net/carrier.h"

/* Starts as {0}. */
typedef struct {
    Connection *connection; /* NULL once it is closed */
    Buffer in, out;
    size_t taken; /* of `in` */
    bool announced;
} Stream;

void stream_free(Stream *stream);

/* For a socket that has opened: tells of that, and then gives each whole envelope. */
bool stream_take(Stream *stream, CarrierEvent *event);

/* Tells that the socket has ended, unless the connection was closed already. */
bool stream_end(Stream *stream, const char *detail, CarrierEvent *event);

/* A CarrierKind's calls, for a connection whose handle starts with a Stream. */
void stream_send(Connection *connection, Bytes bytes, Delivery delivery);
bool stream_is_congested(const Connection *connection);
void stream_close(Connection *connection, Refusal refusal);
