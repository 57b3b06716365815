#include "cart/memo.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/wire.h"

#include <string.h>

enum { MAX_VALUES = 1024, MAX_VALUE_BYTES = 4 * MIB };

typedef struct {
    uint64_t key;
    size_t start, size;
    bool used;
} Entry;

uint64_t memo_key(const CartFile *file) {
    uint64_t key = hash_bytes(HASH_START, file->name, strlen(file->name) + 1);
    return hash_quickly(key, file->data.data, file->data.size);
}

static size_t entry_count(const Memo *memo) {
    return memo->entries.size / sizeof(Entry);
}

static Entry *entry_for(const Memo *memo, uint64_t key) {
    Entry *entries = (Entry *)memo->entries.data;
    for (size_t i = 0; i < entry_count(memo); i++) {
        if (entries[i].key == key) return &entries[i];
    }
    return NULL;
}

static Bytes value_of(const Memo *memo, const Entry *entry) {
    return entry ? (Bytes){memo->values.data + entry->start, entry->size} : (Bytes){0};
}

Bytes memo_find(const Memo *memo, uint64_t key) {
    return value_of(memo, entry_for(memo, key));
}

Bytes memo_use(Memo *memo, uint64_t key) {
    Entry *entry = entry_for(memo, key);
    if (entry) entry->used = true;
    return value_of(memo, entry);
}

bool memo_has_room(const Memo *memo, size_t size) {
    return entry_count(memo) < MAX_VALUES && memo->values.size + size <= MAX_VALUE_BYTES;
}

void memo_add(Memo *memo, uint64_t key, Bytes value) {
    if (!memo_has_room(memo, value.size)) return;
    buffer_append(&memo->entries, &(Entry){key, memo->values.size, value.size, true},
                  sizeof(Entry));
    buffer_append(&memo->values, value.data, value.size);
    memo->grew = true;
}

/* A hash of the rest, and then each key and its value. */
void memo_write(const Memo *memo, Buffer *out) {
    size_t hash_at = out->size, start = hash_at + sizeof(uint64_t);
    wire_put_zeros(out, sizeof(uint64_t));
    const Entry *entries = (const Entry *)memo->entries.data;
    for (size_t i = 0; i < entry_count(memo); i++) {
        if (!entries[i].used) continue;
        wire_put(out, entries[i].key, sizeof(uint64_t));
        wire_put_string(out, value_of(memo, &entries[i]));
    }
    uint64_t hash = hash_quickly(HASH_START, out->data + start, out->size - start);
    wire_set(out, hash_at, hash, sizeof hash);
}

Memo memo_read(Buffer *written, size_t start) {
    Memo memo = {*written};
    *written = (Buffer){0};
    Bytes rest = bytes_after(buffer_bytes(&memo.values), start), value;
    uint64_t hash, key;
    if (!wire_take(&rest, sizeof hash, &hash) ||
        hash != hash_quickly(HASH_START, rest.data, rest.size)) {
        memo_free(&memo);
        return memo;
    }
    while (wire_take(&rest, sizeof key, &key) && wire_take_string(&rest, &value)) {
        Entry entry = {key, (size_t)(value.data - memo.values.data), value.size};
        buffer_append(&memo.entries, &entry, sizeof entry);
    }
    return memo;
}

void memo_free(Memo *memo) {
    buffer_free(&memo->values);
    buffer_free(&memo->entries);
    *memo = (Memo){0};
}
