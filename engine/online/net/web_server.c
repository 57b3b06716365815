#include "online/net/web_server.h"

#include "base/memory.h"
#include "online/net/stream.h"

#include <errno.h>
#include <libwebsockets.h>
#include <stdlib.h>

enum {
    MAX_ACCEPTS = 64, /* in one round */
    PIECE_BYTES = 32 * 1024,
    READ_BYTES = 2048,
    MAX_REQUEST_BYTES = 16 * 1024, /* a site's cookies come with every request */
    HEAD_BYTES = 512,
    REQUEST_SECONDS = 5, /* to ask for something */
    PIECE_SECONDS = 20,  /* to take a piece of a page */
    GOODBYE_SECONDS = 2,
    LINGER_MS = 500,
    PAGES_PER_ADDRESS = 32,
};

/* One TCP connection. It outlasts its socket until all that came on that has been taken. */
typedef struct Client {
    Stream stream;
    struct lws *socket; /* NULL once that has closed */
    char caller[OS_IP_TEXT];
    bool upgraded, stirred;
    struct Client *next_stirred;
    int index;
    Reply reply; /* its `body` is what is left to send */
} Client;

typedef struct {
    Carrier carrier;
    int listener;
    EndpointLimits limits;
    Site site;
    struct lws_context *context;
    struct lws_vhost *host;
    Client **clients;
    int count;
    Client *stirred, **last_stirred; /* those that have news, in order */
    bool wants_to_write;
    Buffer piece;
} WebServer;

static void stir(WebServer *self, Client *client) {
    if (client->stirred) return;
    client->stirred = true;
    client->next_stirred = NULL;
    *(self->stirred ? self->last_stirred : &self->stirred) = client;
    self->last_stirred = &client->next_stirred;
}

static void remove_client(WebServer *self, Client *client) {
    self->clients[client->index] = self->clients[--self->count];
    self->clients[client->index]->index = client->index;
    stream_free(&client->stream);
    buffer_free(&client->reply.made);
    free(client);
}

/* ---- What libwebsockets calls. Each returns whether the socket stays open. ---- */

static bool write_piece(WebServer *self, Client *client, Bytes bytes, enum lws_write_protocol as) {
    buffer_truncate(&self->piece, 0);
    uint8_t *payload = buffer_extend(&self->piece, LWS_PRE + bytes.size) + LWS_PRE;
    memcpy(payload, bytes.data, bytes.size);
    return lws_write(client->socket, payload, bytes.size, as) >= 0;
}

static Bytes first_piece(Bytes bytes) {
    return (Bytes){bytes.data, size_min(bytes.size, PIECE_BYTES)};
}

static bool on_request(WebServer *self, Client *client, const char *path) {
    Reply *reply = &client->reply;
    bool only_head = lws_hdr_total_length(client->socket, WSI_TOKEN_HEAD_URI) > 0;
    if (reply->status) return false;
    if (!only_head && lws_hdr_total_length(client->socket, WSI_TOKEN_GET_URI) == 0) {
        *reply = (Reply){HTTP_NOT_ALLOWED, PLAIN_TEXT, bytes_of("There are only pages to get.\n")};
    } else if (!self->site.answer || !self->site.answer(self->site.user, path, reply)) {
        *reply = (Reply){HTTP_NOT_FOUND, PLAIN_TEXT, bytes_of("There is no such page.\n")};
    }
    if (reply->made.size > 0) reply->body = buffer_bytes(&reply->made);
    char head[HEAD_BYTES];
    snprintf(head, sizeof head,
             "HTTP/1.1 %d \r\nContent-Type: %s\r\nContent-Length: %u\r\nConnection: close\r\n"
             "Cache-Control: no-cache\r\nReferrer-Policy: no-referrer\r\n"
             "X-Content-Type-Options: nosniff\r\n\r\n",
             reply->status, reply->type, (unsigned)reply->body.size);
    if (only_head) reply->body.size = 0;
    lws_callback_on_writable(client->socket);
    return write_piece(self, client, bytes_of(head), LWS_WRITE_HTTP_HEADERS);
}

static bool on_room_for_page(WebServer *self, Client *client) {
    Bytes piece = first_piece(client->reply.body);
    if (piece.size == 0) return false;
    client->reply.body = bytes_after(client->reply.body, piece.size);
    lws_set_timeout(client->socket, PENDING_TIMEOUT_HTTP_CONTENT, PIECE_SECONDS);
    lws_callback_on_writable(client->socket);
    return write_piece(self, client, piece, LWS_WRITE_HTTP);
}

static bool on_room_for_stream(WebServer *self, Client *client) {
    Buffer *out = &client->stream.out;
    Bytes piece = first_piece(buffer_bytes(out));
    if (piece.size == 0 && client->stream.connection) return true;
    if (piece.size == 0) {
        lws_close_reason(client->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return false;
    }
    bool written = write_piece(self, client, piece, LWS_WRITE_BINARY);
    memmove(out->data, out->data + piece.size, out->size - piece.size);
    buffer_truncate(out, out->size - piece.size);
    if (out->size > 0 || !client->stream.connection) lws_callback_on_writable(client->socket);
    return written;
}

static int on_news(struct lws *socket, enum lws_callback_reasons reason, void *session, void *data,
                   size_t size) {
    (void)session;
    Client *client = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!client) return 0;
    WebServer *self = lws_context_user(lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_HTTP: return on_request(self, client, data) ? 0 : -1;
    case LWS_CALLBACK_HTTP_WRITEABLE: return on_room_for_page(self, client) ? 0 : -1;
    case LWS_CALLBACK_SERVER_WRITEABLE: return on_room_for_stream(self, client) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED: client->upgraded = true; break;
    case LWS_CALLBACK_RECEIVE: buffer_append(&client->stream.in, data, size); break;
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(socket, NULL);
        client->socket = NULL;
        break;
    default: return 0;
    }
    stir(self, client);
    return 0;
}

/* ---- The carrier ---- */

/* The endpoint tells a WebSocket that is past a limit why. Well past it, nobody is listened to. */
static bool has_room_for(const WebServer *self, const char *caller) {
    int alike = 0;
    for (int i = 0; self->limits.per_address && i < self->count; i++) {
        alike += strcmp(self->clients[i]->caller, caller) == 0;
    }
    return self->count < self->limits.connections + SPARE_SOCKETS &&
           alike < self->limits.per_address + PAGES_PER_ADDRESS;
}

static void take_calls(WebServer *self) {
    for (int i = 0; i < MAX_ACCEPTS; i++) {
        Client client = {.index = self->count};
        int socket = os_accept(self->listener, client.caller);
        if (socket == OS_NO_SOCKET) return;
        if (!has_room_for(self, client.caller)) {
            os_close_socket(socket);
        } else if ((client.socket = lws_adopt_socket_vhost(self->host, socket))) {
            self->clients[self->count++] = memory_copy(&client, sizeof client);
            lws_set_opaque_user_data(client.socket, self->clients[client.index]);
            lws_set_timeout(client.socket, PENDING_TIMEOUT_ESTABLISH_WITH_SERVER, REQUEST_SECONDS);
        }
    }
}

static void read_sockets(Carrier *carrier) {
    WebServer *self = (WebServer *)carrier;
    take_calls(self);
    self->wants_to_write = false;
    if (self->count > 0) lws_service(self->context, -1); /* which does not wait */
}

static bool take(Carrier *carrier, CarrierEvent *event) {
    WebServer *self = (WebServer *)carrier;
    for (Client *client; (client = self->stirred);) {
        Stream *stream = &client->stream;
        if (client->upgraded && !stream->announced)
            stream->connection = carrier_add_connection(carrier, client, client->caller);
        if (stream_take(stream, event)) return true;
        if (!client->socket && stream_end(stream, NULL, event)) return true;
        self->stirred = client->next_stirred;
        client->stirred = false;
        if (!client->socket) remove_client(self, client);
    }
    return false;
}

static void send_bytes(Connection *connection, Bytes bytes, Delivery delivery) {
    Client *client = connection->handle;
    if (client->socket && client->stream.out.size == 0) lws_callback_on_writable(client->socket);
    ((WebServer *)connection->carrier)->wants_to_write = true;
    stream_send(connection, bytes, delivery);
}

static void close_client(Connection *connection, Refusal refusal) {
    Client *client = connection->handle;
    stream_close(connection, refusal);
    if (client->socket)
        lws_set_timeout(client->socket, PENDING_TIMEOUT_CLOSE_SEND, GOODBYE_SECONDS);
}

static void flush(Carrier *carrier) {
    WebServer *self = (WebServer *)carrier;
    if (self->wants_to_write) lws_service(self->context, -1);
    self->wants_to_write = false;
}

static bool is_lingering(const Carrier *carrier, int64_t waited) {
    return ((const WebServer *)carrier)->count > 0 && waited < LINGER_MS;
}

static void destroy(Carrier *carrier) {
    WebServer *self = (WebServer *)carrier;
    if (self->context) lws_context_destroy(self->context);
    os_close_socket(self->listener);
    while (self->count > 0) remove_client(self, self->clients[0]);
    free(self->clients);
    buffer_free(&self->piece);
}

bool web_server_listen(Endpoint *endpoint, const char *ip, uint16_t *port, EndpointLimits limits,
                       Site site, Error *error) {
    static const CarrierKind KIND = {read_sockets, take,  send_bytes,   stream_is_congested,
                                     close_client, flush, is_lingering, destroy};
    static const struct lws_protocols PROTOCOLS[] = {
        {"cairn", on_news, .rx_buffer_size = READ_BYTES, .tx_packet_size = 2 * PIECE_BYTES}, {0}};
    int listener = os_listen(ip, port);
    if (listener == OS_NO_SOCKET) {
        return error_set(error, "cannot listen on TCP port %u%s%s: %s", *port, ip ? " of " : "",
                         ip ? ip : "", strerror(errno));
    }
    int most = limits.connections + SPARE_SOCKETS;
    WebServer *self = endpoint_add_carrier(endpoint, &KIND, sizeof *self);
    self->listener = listener;
    self->limits = limits;
    self->site = site;
    self->clients = memory_alloc((size_t)most, sizeof(Client *));
    struct lws_context_creation_info setup = {.port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                              .protocols = PROTOCOLS,
                                              .gid = -1,
                                              .uid = -1,
                                              .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
                                              .pt_serv_buf_size = PIECE_BYTES,
                                              .max_http_header_data = MAX_REQUEST_BYTES,
                                              .timeout_secs = REQUEST_SECONDS,
                                              .timeout_secs_ah_idle = REQUEST_SECONDS,
                                              .user = self};
    lws_set_log_level(0, NULL);
    self->context = lws_create_context(&setup);
    self->host = self->context ? lws_create_vhost(self->context, &setup) : NULL;
    return self->host || error_set(error, "libwebsockets did not start");
}
