/* The Debug Adapter Protocol's messages as bytes: a header with a length, then that much JSON. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <cJSON.h>

#define MAX_REQUEST_BYTES (4 * MIB)

/* Starts as {0}, but for `write` and `user`. */
typedef struct {
    void (*write)(void *user, Bytes bytes);
    void *user;
    Buffer unread;
    uint64_t to_skip; /* of a message that is too long */
    bool lost;        /* a header was bad, so all up to the next length is passed over */
    int sent;
} Channel;

void channel_receive(Channel *channel, Bytes bytes);
void channel_free(Channel *channel);

/* Takes the next whole message, which the caller deletes. PROGRESS_FAILED has taken a bad one. */
Progress channel_next(Channel *channel, cJSON **message, Error *error);

/* Each takes over `body`, which may be NULL. */
void channel_event(Channel *channel, const char *name, cJSON *body);
/* `request` may be NULL, or any JSON. With a `failure`, the body is dropped. */
void channel_respond(Channel *channel, const cJSON *request, cJSON *body, const Error *failure);

/* Adds a string. Bytes that are not UTF-8, and control characters, become escapes such as \027. */
void json_add_bytes(cJSON *object, const char *name, Bytes text);
void json_add_text(cJSON *object, const char *name, const char *text);

/* Adds an object to an array, and returns it. */
cJSON *json_add_item(cJSON *array);

/* Each leaves `value` as it is if the member is missing or null, and fails if it is of another
 * type. */
bool json_read_text(const cJSON *object, const char *name, const char **value, Error *error);
bool json_read_flag(const cJSON *object, const char *name, bool *value, Error *error);
bool json_read_whole(const cJSON *object, const char *name, int64_t *value, Error *error);
/* This one also fails below 0. */
bool json_read_count(const cJSON *object, const char *name, int *value, Error *error);
