/* What a server answers to a browser's request for a page. */
#pragma once

#include "base/buffer.h"

enum { HTTP_OK = 200, HTTP_NOT_FOUND = 404, HTTP_NOT_ALLOWED = 405, HTTP_UNAVAILABLE = 503 };

#define PLAIN_TEXT "text/plain; charset=utf-8"
#define HTML "text/html; charset=utf-8"
#define JSON "application/json"

typedef struct {
    int status;
    const char *type;
    Bytes body;  /* borrowed, so it must outlast the server */
    Buffer made; /* if it is not empty, it is sent in place of `body`, and freed */
} Reply;

typedef struct {
    void *user;
    /* `path` has no query, and is only ever compared with names. False if there is no such page. */
    bool (*answer)(void *user, const char *path, Reply *reply);
} Site;
