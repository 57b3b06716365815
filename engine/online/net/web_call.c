#include "online/net/web_call.h"

#include "base/memory.h"
#include "online/net/stream.h"

#include <stdlib.h>

enum { LINGER_MS = 500 }; /* for the other end to hear a goodbye and hang up */

typedef struct {
    Carrier carrier;
    Place place;
    char *path;
    OsWebSocket *socket; /* NULL between calls */
    Progress state;
    Error failure;
    Stream stream;
} WebCall;

static void end_call(WebCall *self) {
    if (self->socket) os_websocket_close(self->socket);
    self->socket = NULL;
    stream_free(&self->stream);
    self->stream = (Stream){0};
}

static void exchange(Carrier *carrier) {
    WebCall *self = (WebCall *)carrier;
    if (!self->socket || self->state == PROGRESS_FAILED) return;
    if (!self->stream.connection && self->state == PROGRESS_WAITING) {
        end_call(self);
        return;
    }
    self->state =
        os_websocket_exchange(self->socket, &self->stream.out, &self->stream.in, &self->failure);
}

static bool take(Carrier *carrier, CarrierEvent *event) {
    WebCall *self = (WebCall *)carrier;
    bool opened = self->state == PROGRESS_DONE || self->stream.in.size > 0;
    if (opened && stream_take(&self->stream, event)) return true;
    const char *detail = self->failure.message[0] ? self->failure.message : NULL;
    return self->state == PROGRESS_FAILED && stream_end(&self->stream, detail, event);
}

static void flush(Carrier *carrier) {
    if (((WebCall *)carrier)->stream.out.size > 0) exchange(carrier);
}

static bool is_lingering(const Carrier *carrier, int64_t waited) {
    const WebCall *self = (const WebCall *)carrier;
    return self->socket && self->state == PROGRESS_DONE && waited < LINGER_MS;
}

static void destroy(Carrier *carrier) {
    end_call((WebCall *)carrier);
    free(((WebCall *)carrier)->path);
}

Carrier *web_call_aim(Endpoint *endpoint, const Place *place, const char *path) {
    static const CarrierKind KIND = {exchange,     take,  stream_send,  stream_is_congested,
                                     stream_close, flush, is_lingering, destroy};
    WebCall *self = endpoint_add_carrier(endpoint, &KIND, sizeof *self);
    self->place = *place;
    self->path = memory_copy_text(path);
    return &self->carrier;
}

Connection *web_call_dial(Carrier *carrier) {
    WebCall *self = (WebCall *)carrier;
    const Place *place = &self->place;
    end_call(self);
    self->state = PROGRESS_WAITING;
    self->failure.message[0] = '\0';
    self->socket =
        os_websocket_open(place->reach == REACH_SECURELY, place->name, place->port, self->path);
    return self->stream.connection = carrier_add_connection(carrier, &self->stream, "");
}
