#include "base/hash.h"

#include <string.h>

#define HASH_PRIME UINT64_C(0x100000001b3)

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * HASH_PRIME;
    return hash;
}

uint64_t hash_number(uint64_t hash, uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) {
        hash = (hash ^ (uint8_t)(number >> shift)) * HASH_PRIME;
    }
    return hash;
}

static uint64_t stir(uint64_t hash, const void *eight_bytes) {
    uint64_t word;
    memcpy(&word, eight_bytes, sizeof word);
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* In four lanes, which a processor works on side by side. */
uint64_t hash_quickly(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t b = 1, c = 2, d = 3;
    for (; size >= 32; bytes += 32, size -= 32) {
        hash = stir(hash, bytes);
        b = stir(b, bytes + 8);
        c = stir(c, bytes + 16);
        d = stir(d, bytes + 24);
    }
    hash = stir(stir(stir(hash, &b), &c), &d);
    return hash_bytes(hash, bytes, size);
}
