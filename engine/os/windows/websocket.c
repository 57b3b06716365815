/* A WebSocket on Windows, through WinHTTP, which knows the user's proxy and whom the system trusts.
 *
 * WinHTTP tells of each step's end on a thread of its own. That only leaves a note, under a lock,
 * and the next exchange takes the next step. */
#include "os/windows/internal.h"

#include "base/memory.h"

#include <stdlib.h>
#include <winhttp.h>

enum { READ_BYTES = 32 * 1024, MAX_ROUNDS = 64 };

typedef struct {
    bool sent_request, answered, read, written, ended;
    DWORD read_size, failure;
} Notes;

struct OsWebSocket {
    HINTERNET session, server, request, socket;
    LONG holders; /* the caller, and each handle that may yet call back */
    SRWLOCK lock;
    Notes notes;
    bool failed, writing;
    Error failure;
    Buffer outgoing;
    uint8_t incoming[READ_BYTES];
};

static void let_go(OsWebSocket *self) {
    if (InterlockedDecrement(&self->holders) > 0) return;
    buffer_free(&self->outgoing);
    free(self);
}

static void CALLBACK on_news(HINTERNET handle, DWORD_PTR user, DWORD news, void *data, DWORD size) {
    (void)handle, (void)size;
    OsWebSocket *self = (OsWebSocket *)user;
    if (!self) return;
    AcquireSRWLockExclusive(&self->lock);
    Notes *notes = &self->notes;
    notes->sent_request |= news == WINHTTP_CALLBACK_STATUS_SENDREQUEST_COMPLETE;
    notes->answered |= news == WINHTTP_CALLBACK_STATUS_HEADERS_AVAILABLE;
    notes->written |= news == WINHTTP_CALLBACK_STATUS_WRITE_COMPLETE;
    if (news == WINHTTP_CALLBACK_STATUS_READ_COMPLETE) {
        const WINHTTP_WEB_SOCKET_STATUS *status = data;
        notes->read = status->eBufferType != WINHTTP_WEB_SOCKET_CLOSE_BUFFER_TYPE;
        notes->ended |= !notes->read;
        notes->read_size = status->dwBytesTransferred;
    } else if (news == WINHTTP_CALLBACK_STATUS_REQUEST_ERROR) {
        notes->ended = true;
        notes->failure = ((const WINHTTP_ASYNC_RESULT *)data)->dwError;
    }
    ReleaseSRWLockExclusive(&self->lock);
    if (news == WINHTTP_CALLBACK_STATUS_HANDLE_CLOSING) let_go(self);
}

static void fail(OsWebSocket *self, DWORD code) {
    self->failed = true;
    if (code == ERROR_WINHTTP_SECURE_FAILURE || code == ERROR_WINHTTP_SECURE_CHANNEL_ERROR ||
        code == ERROR_WINHTTP_SECURE_INVALID_CA || code == ERROR_WINHTTP_SECURE_CERT_CN_INVALID) {
        error_set(&self->failure, OS_WEBSOCKET_UNTRUSTED);
    }
}

static void fail_to_upgrade(OsWebSocket *self) {
    DWORD status, size = sizeof status;
    self->failed = true;
    if (WinHttpQueryHeaders(self->request, WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER,
                            NULL, &status, &size, NULL)) {
        error_set(&self->failure, OS_WEBSOCKET_REFUSED, (unsigned)status);
    }
}

/* From now on the handle's news comes to `self`, which lasts until the last of it. */
static void hold(OsWebSocket *self, HINTERNET handle) {
    InterlockedIncrement(&self->holders);
    WinHttpSetOption(handle, WINHTTP_OPTION_CONTEXT_VALUE, &self, sizeof self);
}

OsWebSocket *os_websocket_open(bool secure, const char *host, uint16_t port, const char *path) {
    OsWebSocket *self = memory_alloc(1, sizeof *self);
    self->holders = 1;
    char *named = memory_format(strchr(host, ':') ? "[%s]" : "%s", host);
    wchar_t *wide_host = to_wide(named), *wide_path = to_wide(path);
    bool opened = (self->session = WinHttpOpen(L"Cairn", WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY, NULL,
                                               NULL, WINHTTP_FLAG_ASYNC)) &&
                  WinHttpSetStatusCallback(self->session, on_news,
                                           WINHTTP_CALLBACK_FLAG_ALL_COMPLETIONS |
                                               WINHTTP_CALLBACK_FLAG_HANDLES,
                                           0) != WINHTTP_INVALID_STATUS_CALLBACK &&
                  (self->server = WinHttpConnect(self->session, wide_host, port, 0)) &&
                  (self->request = WinHttpOpenRequest(self->server, L"GET", wide_path, NULL, NULL,
                                                      NULL, secure ? WINHTTP_FLAG_SECURE : 0));
    if (opened) hold(self, self->request);
    if (!opened ||
        !WinHttpSetOption(self->request, WINHTTP_OPTION_UPGRADE_TO_WEB_SOCKET, NULL, 0) ||
        !WinHttpSendRequest(self->request, NULL, 0, NULL, 0, 0, (DWORD_PTR)self)) {
        fail(self, GetLastError());
    }
    free(wide_path);
    free(wide_host);
    free(named);
    return self;
}

void os_websocket_close(OsWebSocket *self) {
    const HINTERNET handles[] = {self->socket, self->request, self->server, self->session};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        if (handles[i]) WinHttpCloseHandle(handles[i]);
    }
    let_go(self);
}

static void check(OsWebSocket *self, DWORD code) {
    if (code != NO_ERROR) fail(self, code);
}

/* Returns whether anything was read. */
static bool take_steps(OsWebSocket *self, Buffer *in) {
    AcquireSRWLockExclusive(&self->lock);
    Notes notes = self->notes;
    self->notes = (Notes){0};
    ReleaseSRWLockExclusive(&self->lock);

    if (notes.read) buffer_append(in, self->incoming, notes.read_size);
    if (notes.written) self->writing = false;
    if (notes.ended) {
        fail(self, notes.failure);
    } else if (notes.sent_request) {
        if (!WinHttpReceiveResponse(self->request, NULL)) fail(self, GetLastError());
    } else if (notes.answered) {
        self->socket = WinHttpWebSocketCompleteUpgrade(self->request, (DWORD_PTR)self);
        if (self->socket) hold(self, self->socket);
        if (!self->socket) fail_to_upgrade(self);
    }
    if (!self->failed && (notes.answered || notes.read)) {
        check(self, WinHttpWebSocketReceive(self->socket, self->incoming, READ_BYTES, NULL, NULL));
    }
    return notes.read;
}

Progress os_websocket_exchange(OsWebSocket *self, Buffer *out, Buffer *in, Error *error) {
    for (int i = 0; i < MAX_ROUNDS && !self->failed && take_steps(self, in); i++) SwitchToThread();
    if (!self->failed && self->socket && !self->writing && out->size > 0) {
        buffer_set(&self->outgoing, buffer_bytes(out));
        buffer_truncate(out, 0);
        self->writing = true;
        check(self,
              WinHttpWebSocketSend(self->socket, WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE,
                                   self->outgoing.data, (DWORD)self->outgoing.size));
    }
    if (self->failed) *error = self->failure;
    return self->failed ? PROGRESS_FAILED : self->socket ? PROGRESS_DONE : PROGRESS_WAITING;
}
