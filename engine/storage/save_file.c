/* The envelope is a mark, a version (4 bytes), the payload, and a hash (8) of all before it. Every
 * later version must keep the mark, version and hash where they are: that is how a newer save is
 * told from a damaged one. */
#include "storage/save_file.h"

#include "base/file_name.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/wire.h"
#include "formats/save_data.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define SAVE_MARK "CairnSav"
#define MAX_SAVE_FILE_BYTES (16 * MAX_SAVE_BYTES) /* a later version may allow more */

enum { ENVELOPE_VERSION = 1, MAX_ESCAPED_ID = 160 };

typedef enum { ENVELOPE_GOOD, ENVELOPE_DAMAGED, ENVELOPE_NEWER } Verdict;

char *save_file_name(const char *folder, const char *id, const char *ending) {
    Buffer name = {0};
    buffer_format(&name, "%s/", folder);
    /* Capitals are escaped too, for file systems that ignore case. */
    for (const char *at = id; *at; at++) {
        bool plain =
            strchr("abcdefghijklmnopqrstuvwxyz0123456789-_", *at) || (*at == '.' && at > id);
        if (OS_IS_WINDOWS && at == id && file_name_flaw(bytes_of(id))) plain = false; /* as "con" */
        buffer_format(&name, plain ? "%c" : "%%%02x", (unsigned char)*at);
    }
    if (name.size > MAX_ESCAPED_ID || !*id) {
        if (*id) buffer_truncate(&name, MAX_ESCAPED_ID);
        buffer_format(&name, "+%016" PRIx64, hash_bytes(HASH_START, id, strlen(id)));
    }
    char *whole = memory_format("%s%s", buffer_text(&name), ending);
    buffer_free(&name);
    return whole;
}

char *save_file_path(const char *id) {
    char *name = save_file_name("saves", id, ".save"), *path = path_data(name);
    free(name);
    return path;
}

static Verdict open_envelope(Bytes file, Bytes *payload) {
    Bytes mark;
    uint64_t hash, version;
    if (file.size < sizeof hash || !wire_take_bytes(&file, file.size - sizeof hash, payload) ||
        !wire_take(&file, sizeof hash, &hash) ||
        hash != hash_bytes(HASH_START, payload->data, payload->size) ||
        !wire_take_bytes(payload, strlen(SAVE_MARK), &mark) || !bytes_is(mark, SAVE_MARK) ||
        !wire_take(payload, sizeof(uint32_t), &version)) {
        return ENVELOPE_DAMAGED;
    }
    if (version > ENVELOPE_VERSION || (payload->size > 0 && payload->data[0] > SAVE_DATA_VERSION)) {
        return ENVELOPE_NEWER;
    }
    Error ignored;
    return save_data_check(*payload, &ignored) ? ENVELOPE_GOOD : ENVELOPE_DAMAGED;
}

static bool set_aside(const char *path, Buffer *warnings, Error *error) {
    char *aside = file_set_aside(path, error);
    if (!aside) return false;
    buffer_format(warnings, "%s: the save is damaged, and was set aside as %s\n", path,
                  path_leaf(aside));
    free(aside);
    return true;
}

bool save_file_read(const char *path, Buffer *payload, Buffer *warnings, Error *error) {
    buffer_truncate(payload, 0);
    OsKind kind = os_status(path).kind;
    if (kind == OS_ABSENT) {
        return errno == ENOENT || error_set(error, "%s: %s", path, strerror(errno));
    }
    Buffer file = {0};
    bool ok = file_read(path, MAX_SAVE_FILE_BYTES, &file, error);
    if (ok && file.size > 0) {
        Bytes found = {0};
        Verdict verdict = open_envelope(buffer_bytes(&file), &found);
        if (verdict == ENVELOPE_GOOD) {
            buffer_append(payload, found.data, found.size);
        } else if (verdict == ENVELOPE_NEWER) {
            ok = error_set(error, "%s: the save needs a newer version of Cairn", path);
        } else {
            ok = kind == OS_FILE ? set_aside(path, warnings, error)
                                 : error_set(error, "%s: not a save file", path);
        }
    }
    buffer_free(&file);
    return ok;
}

bool save_file_peek(const char *path, Buffer *payload) {
    Buffer file = {0};
    Bytes found;
    Error ignored;
    bool good = os_status(path).kind == OS_FILE &&
                file_read(path, MAX_SAVE_FILE_BYTES, &file, &ignored) &&
                open_envelope(buffer_bytes(&file), &found) == ENVELOPE_GOOD;
    if (good) buffer_set(payload, found);
    buffer_free(&file);
    return good;
}

bool save_file_write(const char *path, Bytes payload, Error *error) {
    Buffer file = {0};
    buffer_format(&file, SAVE_MARK);
    wire_put(&file, ENVELOPE_VERSION, sizeof(uint32_t));
    buffer_append(&file, payload.data, payload.size);
    wire_put(&file, hash_bytes(HASH_START, file.data, file.size), sizeof(uint64_t));
    bool ok = file_write_with_folders(path, buffer_bytes(&file), error);
    buffer_free(&file);
    return ok;
}
