/* FNV-1a in 64 bits, for telling contents apart. Replays store it, so it must never change.
 * It detects accidents; it is no defence against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* Continues `hash`, which begins as HASH_START. */
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);

/* The number's eight bytes, lowest first on every processor. */
uint64_t hash_number(uint64_t hash, uint64_t number);

/* Many times quicker, but it may differ between versions and systems, so never store it. */
uint64_t hash_quickly(uint64_t hash, const void *data, size_t size);
