/* A memo's file is a hash of its heading and of the rest, and then each key, size and value. All
 * are padded to whole words. */
#include "cart/memo.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/wire.h"
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 1024, MAX_VALUE_BYTES = 4 * MIB, WORD = sizeof(uint64_t) };

typedef struct {
    uint64_t key;
    Bytes value;
    enum { UNUSED, USED, ADDED } state; /* only an added value is outside the file */
} Entry;

struct Memo {
    Bytes file;
    size_t count, bytes;
    Entry entries[MAX_VALUES];
};

static size_t padding_after(size_t size) {
    return -size % WORD;
}

static uint64_t seal_of(Bytes heading, Bytes rest) {
    return hash_quickly(hash_bytes(HASH_START, heading.data, heading.size), rest.data, rest.size);
}

static void add_entry(Memo *memo, Entry entry) {
    memo->entries[memo->count++] = entry;
    memo->bytes += entry.value.size;
}

Memo *memo_create(Bytes file, Bytes heading) {
    Memo *memo = memory_resize(NULL, 1, sizeof *memo);
    memo->file = file;
    memo->count = memo->bytes = 0;
    uint64_t seal, key, size;
    if (!wire_take(&file, WORD, &seal) || seal != seal_of(heading, file)) return memo;
    for (Bytes value; memo->count < MAX_VALUES && wire_take(&file, WORD, &key) &&
                      wire_take(&file, WORD, &size) && wire_take_bytes(&file, size, &value) &&
                      wire_take_bytes(&file, padding_after(value.size), &(Bytes){0});)
        add_entry(memo, (Entry){key, value, UNUSED});
    return memo;
}

void memo_destroy(Memo *memo) {
    if (!memo) return;
    for (const Entry *entry = memo->entries; entry < memo->entries + memo->count; entry++) {
        if (entry->state == ADDED) free((void *)entry->value.data);
    }
    if (memo->file.data) os_pages_unmap((void *)memo->file.data, memo->file.size);
    free(memo);
}

uint64_t memo_key(const CartFile *file) {
    uint64_t key = hash_bytes(HASH_START, file->name, strlen(file->name) + 1);
    return hash_quickly(key, file->data.data, file->data.size);
}

static const Entry *entry_for(const Memo *memo, uint64_t key) {
    for (size_t i = 0; memo && i < memo->count; i++) {
        if (memo->entries[i].key == key) return &memo->entries[i];
    }
    return NULL;
}

Bytes memo_find(const Memo *memo, uint64_t key) {
    const Entry *entry = entry_for(memo, key);
    return entry ? entry->value : (Bytes){0};
}

Bytes memo_use(Memo *memo, uint64_t key) {
    Entry *entry = (Entry *)entry_for(memo, key);
    if (entry && entry->state == UNUSED) entry->state = USED;
    return entry ? entry->value : (Bytes){0};
}

bool memo_has_room(const Memo *memo, size_t size) {
    return memo && memo->count < MAX_VALUES && memo->bytes + size <= MAX_VALUE_BYTES;
}

void memo_add(Memo *memo, uint64_t key, Bytes value) {
    if (memo_has_room(memo, value.size))
        add_entry(memo, (Entry){key, {memory_copy(value.data, value.size), value.size}, ADDED});
}

bool memo_has_changed(const Memo *memo) {
    for (size_t i = 0; i < memo->count; i++) {
        if (memo->entries[i].state != USED) return true;
    }
    return false;
}

Buffer memo_write(const Memo *memo, Bytes heading) {
    Buffer file = {0};
    wire_put_zeros(&file, WORD);
    for (const Entry *entry = memo->entries; entry < memo->entries + memo->count; entry++) {
        if (entry->state == UNUSED) continue;
        wire_put(&file, entry->key, WORD);
        wire_put(&file, entry->value.size, WORD);
        buffer_append(&file, entry->value.data, entry->value.size);
        wire_put_zeros(&file, padding_after(entry->value.size));
    }
    wire_set(&file, 0, seal_of(heading, bytes_after(buffer_bytes(&file), WORD)), WORD);
    return file;
}
