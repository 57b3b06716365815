/* What a script says to the outside: printed text and warnings. */
#include "base/hash.h"
#include "base/limits.h"
#include "script/script.h"

enum { MAX_PROBES = 16 };

void script_print(lua_State *L, const char *text, size_t size) {
    Note *printed = &script_of(L)->outside->printed;
    if (size > MAX_PRINT_BYTES - printed->size) {
        script_abort(L, "print: the limit is %zu MiB in one frame", MAX_PRINT_BYTES / MIB);
    }
    note_append(printed, text, size);
}

bool script_first_time(lua_State *L, Bytes topic) {
    if (script_of(L)->outside->tracer) return false;
    uint64_t *topics = script_of(L)->outside->topics;
    uint64_t hash = hash_bytes(HASH_START, topic.data, topic.size) | 1;
    for (uint64_t probe = 0; probe < MAX_PROBES; probe++) {
        uint64_t *slot = &topics[((hash >> 32) + probe) % SCRIPT_MAX_TOPICS];
        if (*slot == hash) return false;
        if (*slot == 0) {
            *slot = hash;
            return true;
        }
    }
    return false; /* enough has been said */
}

void script_warn_at(lua_State *L, const char *file, int line, const char *message) {
    if (!script_first_time(L, bytes_of(message))) return;
    Note *warnings = &script_of(L)->outside->warnings;
    if (file) note_format(warnings, "%s:%d: ", file, line);
    note_format(warnings, "warning: %s\n", message);
}

void script_warn(lua_State *L, const char *format, ...) {
    char message[512];
    Note note = NOTE_IN(message);
    va_list arguments;
    va_start(arguments, format);
    note_vformat(&note, format, arguments);
    va_end(arguments);

    lua_Debug call;
    for (int level = 0; lua_getstack(L, level, &call); level++) {
        const char *file = fault_file_of_call(script_of(L)->cart, L, &call);
        if (file) {
            script_warn_at(L, file, call.currentline, message);
            return;
        }
    }
    script_warn_at(L, NULL, 0, message);
}
