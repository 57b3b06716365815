/* A WebSocket in a page's Worker, which worker/sockets.js holds. */
#include "os/os.h"

#include "base/memory.h"

#include <stdlib.h>

#define IMPORTED(name) __attribute__((import_module("page"), import_name("socket_" name)))

/* Each socket goes by the address of its struct. */
IMPORTED("open") void page_open(OsWebSocket *socket, const char *url);
IMPORTED("close") void page_close(OsWebSocket *socket);
IMPORTED("is_barred") bool page_is_barred(OsWebSocket *socket);
IMPORTED("state") Progress page_state(OsWebSocket *socket);
IMPORTED("send") bool page_send(OsWebSocket *socket, const uint8_t *data, size_t size);
IMPORTED("waiting") size_t page_waiting(OsWebSocket *socket); /* the next message's size, or 0 */
IMPORTED("take") void page_take(OsWebSocket *socket, uint8_t *out);

OsWebSocket *os_websocket_open(bool secure, const char *host, uint16_t port, const char *path) {
    OsWebSocket *socket = memory_alloc(1, 1);
    char *url = memory_format(strchr(host, ':') ? "%s://[%s]:%u%s" : "%s://%s:%u%s",
                              secure ? "wss" : "ws", host, port, path);
    page_open(socket, url);
    free(url);
    return socket;
}

void os_websocket_close(OsWebSocket *socket) {
    page_close(socket);
    free(socket);
}

/* A browser does not tell a page why a call failed, but for refusing to make it. */
Progress os_websocket_exchange(OsWebSocket *socket, Buffer *out, Buffer *in, Error *error) {
    if (page_is_barred(socket))
        error_set(error, "a page on https can only reach a server on https");
    if (out->size > 0 && page_send(socket, out->data, out->size)) buffer_truncate(out, 0);
    for (size_t size; (size = page_waiting(socket)) > 0;)
        page_take(socket, buffer_extend(in, size));
    return page_state(socket);
}
