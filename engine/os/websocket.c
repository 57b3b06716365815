/* A WebSocket on Unix, through libwebsockets and whatever TLS that was built with. */
#include "os/os.h"

#include "base/memory.h"

#include <libwebsockets.h>
#include <stdlib.h>

enum { HTTP_SWITCHING = 101, MAX_ROUNDS = 64, OWN_SOCKETS = 8, READ_BYTES = 32 * 1024 };

/* Besides the place that OpenSSL was built to look in, which a static copy finds only on Debian. */
#define SYSTEM_CERTIFICATES "/etc/ssl/certs/ca-certificates.crt"

struct OsWebSocket {
    struct lws_context *context;
    struct lws *connection;
    Progress state;
    Error failure;
    Buffer *out, *in; /* during an exchange */
    Buffer frame;
    bool stirred;
};

static bool write_out(OsWebSocket *self) {
    size_t size = self->out->size;
    buffer_truncate(&self->frame, 0);
    uint8_t *payload = buffer_extend(&self->frame, LWS_PRE + size) + LWS_PRE;
    memcpy(payload, self->out->data, size);
    buffer_truncate(self->out, 0);
    return lws_write(self->connection, payload, size, LWS_WRITE_BINARY) >= 0;
}

static int on_news(struct lws *connection, enum lws_callback_reasons reason, void *session,
                   void *data, size_t size) {
    (void)session;
    OsWebSocket *self = connection ? lws_context_user(lws_get_context(connection)) : NULL;
    if (!self) return 0;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        self->connection = connection;
        self->state = PROGRESS_DONE;
        break;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        if (self->in) buffer_append(self->in, data, size);
        self->stirred = true;
        break;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return self->out && self->out->size > 0 && !write_out(self) ? -1 : 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        if (lws_http_client_http_response(connection) > HTTP_SWITCHING) {
            error_set(&self->failure, OS_WEBSOCKET_REFUSED,
                      lws_http_client_http_response(connection));
        }
        self->state = PROGRESS_FAILED;
        break;
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION: /* `size` is OpenSSL's verdict */
        if (size == 0) error_set(&self->failure, OS_WEBSOCKET_UNTRUSTED);
        return size == 0;
    case LWS_CALLBACK_CLIENT_CLOSED: self->state = PROGRESS_FAILED; break;
    default: break;
    }
    return 0;
}

OsWebSocket *os_websocket_open(bool secure, const char *host, uint16_t port, const char *path) {
    static const struct lws_protocols PROTOCOLS[] = {
        {"cairn", on_news, .rx_buffer_size = READ_BYTES}, {0}};
    OsWebSocket *self = memory_alloc(1, sizeof *self);
    struct lws_context_creation_info setup = {.port = CONTEXT_PORT_NO_LISTEN,
                                              .protocols = PROTOCOLS,
                                              .gid = -1,
                                              .uid = -1,
                                              .pt_serv_buf_size = READ_BYTES,
                                              .fd_limit_per_thread = OWN_SOCKETS,
                                              .user = self};
#ifdef LWS_WITH_TLS
    if (secure) setup.options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    if (secure) setup.client_ssl_ca_filepath = SYSTEM_CERTIFICATES;
#else
    if (secure) {
        error_set(&self->failure, "this Cairn was built without TLS, which https needs");
        self->state = PROGRESS_FAILED;
        return self;
    }
#endif
    lws_set_log_level(0, NULL);
    self->context = lws_create_context(&setup);
    char *named = memory_format(strchr(host, ':') ? "[%s]:%u" : "%s:%u", host, port);
    struct lws_client_connect_info call = {.context = self->context,
                                           .address = host,
                                           .port = port,
                                           .ssl_connection = secure ? LCCSCF_USE_SSL : 0,
                                           .path = path,
                                           .host = named,
                                           .alpn = "http/1.1"};
    if (!self->context || !lws_client_connect_via_info(&call)) self->state = PROGRESS_FAILED;
    free(named);
    return self;
}

void os_websocket_close(OsWebSocket *self) {
    if (self->context) lws_context_destroy(self->context);
    buffer_free(&self->frame);
    free(self);
}

Progress os_websocket_exchange(OsWebSocket *self, Buffer *out, Buffer *in, Error *error) {
    self->out = out;
    self->in = in;
    if (self->state == PROGRESS_DONE && out->size > 0) lws_callback_on_writable(self->connection);
    self->stirred = true;
    for (int i = 0; i < MAX_ROUNDS && self->stirred && self->state != PROGRESS_FAILED; i++) {
        self->stirred = false;
        lws_service(self->context, -1); /* which does not wait */
    }
    self->out = self->in = NULL;
    if (self->state == PROGRESS_FAILED) *error = self->failure;
    return self->state;
}
