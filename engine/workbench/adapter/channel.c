#include "workbench/adapter/channel.h"

#include "base/limits.h"
#include "base/text.h"
#include "os/terminal.h"

#include <math.h>

#define LENGTH "Content-Length:"
#define HEADER_END "\r\n\r\n"
#define LARGEST_WHOLE 0x1p53

enum { MAX_HEADER_BYTES = 1024 };

/* ---- Reading ---- */

void channel_receive(Channel *channel, Bytes bytes) {
    size_t skipped = channel->to_skip < bytes.size ? (size_t)channel->to_skip : bytes.size;
    channel->to_skip -= skipped;
    bytes = bytes_after(bytes, skipped);
    buffer_append(&channel->unread, bytes.data, bytes.size);
}

void channel_free(Channel *channel) {
    buffer_free(&channel->unread);
}

static void consume(Channel *channel, uint64_t count) {
    Buffer *unread = &channel->unread;
    size_t taken = count < unread->size ? (size_t)count : unread->size;
    if (taken > 0) memmove(unread->data, unread->data + taken, unread->size - taken);
    buffer_truncate(unread, unread->size - taken);
    channel->to_skip += count - taken;
}

static void find_footing(Channel *channel) {
    Bytes unread = buffer_bytes(&channel->unread);
    const uint8_t *length = bytes_find(unread, LENGTH);
    channel->lost = !length;
    consume(channel, length ? (size_t)(length - unread.data)
                            : unread.size - size_min(unread.size, strlen(LENGTH)));
}

static bool read_length(Bytes header, int64_t *length) {
    TextLines lines = text_lines(header);
    for (Bytes line; text_next_line(&lines, &line);) {
        if (text_opens_with(line, LENGTH))
            return text_to_integer(text_trim(bytes_after(line, strlen(LENGTH))), length) &&
                   *length >= 0;
    }
    return false;
}

Progress channel_next(Channel *channel, cJSON **message, Error *error) {
    if (channel->lost) find_footing(channel);
    Bytes unread = buffer_bytes(&channel->unread);
    const uint8_t *end =
        bytes_find((Bytes){unread.data, size_min(unread.size, MAX_HEADER_BYTES)}, HEADER_END);
    if (channel->lost || (!end && unread.size < MAX_HEADER_BYTES)) return PROGRESS_WAITING;
    size_t header_size = end ? (size_t)(end - unread.data) + strlen(HEADER_END) : 0;
    int64_t length;
    if (!end || !read_length((Bytes){unread.data, header_size}, &length)) {
        consume(channel, 1);
        channel->lost = true;
        error_set(error, "a message must start with a line that gives its Content-Length");
        return PROGRESS_FAILED;
    }
    if (length > (int64_t)MAX_REQUEST_BYTES) {
        consume(channel, header_size + (uint64_t)length);
        error_set(error, "a message is at most %d MiB", (int)(MAX_REQUEST_BYTES / MIB));
        return PROGRESS_FAILED;
    }
    if (unread.size - header_size < (size_t)length) return PROGRESS_WAITING;
    *message = cJSON_ParseWithLength((const char *)unread.data + header_size, (size_t)length);
    consume(channel, header_size + (uint64_t)length);
    if (!*message) error_set(error, "the message is not JSON");
    return *message ? PROGRESS_DONE : PROGRESS_FAILED;
}

/* ---- Writing ---- */

static void send_message(Channel *channel, const char *type, cJSON *message, cJSON *body) {
    cJSON_AddNumberToObject(message, "seq", ++channel->sent);
    cJSON_AddStringToObject(message, "type", type);
    if (body) cJSON_AddItemToObject(message, "body", body);
    char *json = cJSON_PrintUnformatted(message);
    Buffer bytes = {0};
    if (json) buffer_format(&bytes, LENGTH " %zu" HEADER_END "%s", strlen(json), json);
    channel->write(channel->user, buffer_bytes(&bytes));
    buffer_free(&bytes);
    cJSON_free(json);
    cJSON_Delete(message);
}

void channel_event(Channel *channel, const char *name, cJSON *body) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "event", name);
    send_message(channel, "event", message, body);
}

void channel_respond(Channel *channel, const cJSON *request, cJSON *body, const Error *failure) {
    int number = 0;
    const char *command = "";
    Error ignored;
    json_read_count(request, "seq", &number, &ignored);
    json_read_text(request, "command", &command, &ignored);
    cJSON *message = cJSON_CreateObject();
    cJSON_AddNumberToObject(message, "request_seq", number);
    json_add_text(message, "command", command);
    cJSON_AddBoolToObject(message, "success", !failure);
    if (failure) {
        json_add_text(message, "message", failure->message);
        cJSON_Delete(body);
        body = cJSON_CreateObject();
    }
    send_message(channel, "response", message, body);
}

/* ---- Members ---- */

void json_add_bytes(cJSON *object, const char *name, Bytes text) {
    Buffer clean = {0};
    terminal_escape(text, &clean);
    cJSON_AddStringToObject(object, name, buffer_text(&clean));
    buffer_free(&clean);
}

void json_add_text(cJSON *object, const char *name, const char *text) {
    json_add_bytes(object, name, bytes_of(text));
}

cJSON *json_add_item(cJSON *array) {
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static const cJSON *member(const cJSON *object, const char *name) {
    const cJSON *item =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
    return cJSON_IsNull(item) ? NULL : item;
}

bool json_read_text(const cJSON *object, const char *name, const char **value, Error *error) {
    const cJSON *item = member(object, name);
    if (cJSON_IsString(item)) *value = item->valuestring;
    return !item || cJSON_IsString(item) || error_set(error, "'%s' must be a string", name);
}

bool json_read_flag(const cJSON *object, const char *name, bool *value, Error *error) {
    const cJSON *item = member(object, name);
    if (cJSON_IsBool(item)) *value = cJSON_IsTrue(item);
    return !item || cJSON_IsBool(item) || error_set(error, "'%s' must be true or false", name);
}

bool json_read_whole(const cJSON *object, const char *name, int64_t *value, Error *error) {
    const cJSON *item = member(object, name);
    if (!item) return true;
    double number = item->valuedouble;
    if (!cJSON_IsNumber(item) || number != floor(number) || fabs(number) >= LARGEST_WHOLE)
        return error_set(error, "'%s' must be a whole number of at most 15 digits", name);
    *value = (int64_t)number;
    return true;
}

bool json_read_count(const cJSON *object, const char *name, int *value, Error *error) {
    int64_t number = 0;
    if (!member(object, name)) return true;
    if (!json_read_whole(object, name, &number, error) || number < 0 || number >= INT32_MAX)
        return error_set(error, "'%s' must be a whole number, from 0 to %d", name, INT32_MAX - 1);
    *value = (int)number;
    return true;
}
