#include "workbench/reload/sources.h"

#include "base/memory.h"

#include <lauxlib.h>
#include <stdlib.h>

typedef struct Source {
    struct Source *next;
    char *name;
    Buffer text, code;
    Outline outline; /* it has no functions until it is read */
    Scratch scratch;
} Source;

static bool is_source_of(const Source *source, const CartFile *file) {
    return file && strcmp(source->name, file->name) == 0 &&
           bytes_equal(buffer_bytes(&source->text), cart_file_text(file));
}

static Source *source_of(Sources *sources, const CartFile *file) {
    for (Source *source = sources->first; source; source = source->next) {
        if (is_source_of(source, file)) return source;
    }
    Source *source = memory_alloc(1, sizeof *source);
    *source = (Source){sources->first, memory_copy_text(file->name)};
    buffer_set(&source->text, cart_file_text(file));
    return sources->first = source;
}

static int add_code(lua_State *L, const void *bytes, size_t size, void *code) {
    (void)L;
    buffer_append(code, bytes, size);
    return 0;
}

void sources_keep_code(Sources *sources, lua_State *L, const CartFile *file) {
    Source *source = source_of(sources, file);
    if (source->code.size == 0) lua_dump(L, add_code, &source->code, false);
}

bool sources_push_code(Sources *sources, lua_State *L, const CartFile *file) {
    const Buffer *code = &source_of(sources, file)->code;
    if (code->size == 0) return false;
    if (luaL_loadbuffer(L, (const char *)code->data, code->size, file->name) == LUA_OK) return true;
    lua_pop(L, 1);
    return false;
}

const Outline *sources_outline(Sources *sources, const CartFile *file) {
    Source *source = source_of(sources, file);
    if (source->outline.functions.count == 0)
        source->outline = outline_read(&source->scratch, buffer_bytes(&source->text));
    return &source->outline;
}

void sources_tidy(Sources *sources, const Cart *one, const Cart *other) {
    for (Source **link = &sources->first, *source; (source = *link);) {
        if ((one && is_source_of(source, cart_file(one, source->name))) ||
            (other && is_source_of(source, cart_file(other, source->name)))) {
            link = &source->next;
            continue;
        }
        *link = source->next;
        scratch_free(&source->scratch);
        buffer_free(&source->text);
        buffer_free(&source->code);
        free(source->name);
        free(source);
    }
}

void sources_free(Sources *sources) {
    sources_tidy(sources, NULL, NULL);
}
