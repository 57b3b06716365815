/* The allocator, its copies and its tags. */
#include "unit.h"

#include "base/arena.h"
#include "base/limits.h"
#include "base/random.h"
#include "base/sanitizer.h"

#include <stdlib.h>
#include <string.h>

#if ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

static Arena *arena_of(size_t size) {
    return arena_open(malloc(size), size);
}

static void release(Arena *arena) {
    arena_close(arena);
    free(arena);
}

enum { SLOTS = 300 };

typedef struct {
    uint8_t *block;
    size_t size;
} Slot;

static void check_slot(const Slot *slots, int index, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (slots[index].block[i] != (uint8_t)index) fail_msg("block %d was overwritten", index);
    }
}

/* Each block is filled with its slot's number, so any overlap shows. */
static void churn(Arena *arena, Slot *slots, Random *random, int steps) {
    while (steps-- > 0) {
        int index = (int)random_between(random, 0, SLOTS - 1);
        Slot *slot = &slots[index];
        size_t size = (size_t)random_between(random, 1, 1 << random_between(random, 2, 13));
        check_slot(slots, index, slot->size);
        if (random_between(random, 0, 2) == 0) {
            arena_free(arena, slot->block);
            *slot = (Slot){0};
            continue;
        }
        slot->block = arena_resize(arena, slot->block, size);
        assert_int_equal((uintptr_t)slot->block % 8, 0);
        check_slot(slots, index, size < slot->size ? size : slot->size);
        memset(slot->block, index, slot->size = size);
    }
}

TEST(blocks_never_overlap_and_all_space_comes_back) {
    Arena *arena = arena_of(8 * MIB);
    size_t empty = arena_extent(arena);
    Slot slots[SLOTS] = {0};
    Random random = random_seeded(1);
    churn(arena, slots, &random, 40000);
    assert_true(arena_extent(arena) < 3 * arena_used(arena));
    for (int i = 0; i < SLOTS; i++) arena_free(arena, slots[i].block);
    assert_int_equal(arena_used(arena), 0);
    assert_int_equal(arena_extent(arena), empty);
    release(arena);
}

TEST(small_blocks_merge_into_room_for_a_large_one) {
    Arena *arena = arena_of(MIB);
    static void *blocks[MIB / 64];
    size_t count = 0;
    while ((blocks[count] = arena_alloc(arena, 100))) count++;
    for (size_t i = 0; i + 1 < count; i++) arena_free(arena, blocks[i]);
    assert_non_null(arena_alloc(arena, 900 * KIB));
    assert_null(arena_alloc(arena, 200 * KIB));
    assert_null(arena_alloc(arena, SIZE_MAX));
    release(arena);
}

TEST(a_copy_keeps_every_block_and_the_free_space_between) {
    enum { BLOCKS = 400, SIZE = 3000 };
    Arena *arena = arena_of(8 * MIB);
    uint8_t *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) blocks[i] = memset(arena_alloc(arena, SIZE + i), i, SIZE);
    for (int i = 0; i < BLOCKS; i += 2) arena_free(arena, blocks[i * 7 % BLOCKS]);
    size_t size = arena_extent(arena), used = arena_used(arena);
    void *copy = memset(malloc(size), 0xee, size);
    arena_copy(arena, copy);

    arena_reset(arena);
    memset(arena_alloc(arena, size), 0xdd, size);
    arena_restore(arena, copy, size);
    assert_int_equal(arena_used(arena), used);
    for (int i = 1; i < BLOCKS; i += 2) {
        assert_int_equal(blocks[i][0], (uint8_t)i);
        assert_memory_equal(blocks[i], blocks[i] + 1, SIZE - 1);
        arena_free(arena, blocks[i]);
    }
    assert_int_equal(arena_used(arena), 0);
    assert_ptr_equal(arena_alloc(arena, MIB), blocks[0]);
    free(copy);
    release(arena);
}

TEST(a_scrubbed_copy_resumes_exactly) {
    Arena *arena = arena_of(8 * MIB);
    Slot slots[SLOTS] = {0}, resumed[SLOTS];
    Random random = random_seeded(2);
    churn(arena, slots, &random, 3000);

    size_t size = arena_extent(arena);
    void *copy = malloc(size);
    arena_copy(arena, copy);
    arena_scrub_copy(copy);
    memcpy(resumed, slots, sizeof slots);
    Random again = random;

    churn(arena, slots, &random, 3000);
    arena_restore(arena, copy, size);
    churn(arena, resumed, &again, 3000);
    assert_memory_equal(slots, resumed, sizeof slots);
    free(copy);
    release(arena);
}

#if ADDRESS_SANITIZER
static void assert_guarded(const Slot *slots) {
    for (const Slot *slot = slots; slot < slots + SLOTS; slot++) {
        if (!slot->block) continue;
        assert_null(__asan_region_is_poisoned(slot->block, slot->size));
        assert_true(__asan_address_is_poisoned(slot->block - 1));
        assert_true(__asan_address_is_poisoned(slot->block + slot->size));
    }
}
#endif

TEST(the_sanitizer_sees_the_edges_of_every_block) {
#if ADDRESS_SANITIZER
    Arena *arena = arena_of(64 * MIB);
    Slot slots[SLOTS] = {0};
    Random random = random_seeded(3);
    churn(arena, slots, &random, 3000);
    assert_guarded(slots);

    size_t size = arena_extent(arena);
    void *copy = malloc(size);
    arena_copy(arena, copy);
    assert_guarded(slots);
    uint8_t *later = arena_alloc(arena, 100);
    arena_restore(arena, copy, size);
    assert_guarded(slots);
    assert_true(__asan_address_is_poisoned(later));

    uint8_t *freed = arena_alloc(arena, 100);
    arena_free(arena, freed);
    assert_true(__asan_address_is_poisoned(freed + 50));
    free(copy);
    release(arena);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_never_overlap_and_all_space_comes_back),
        cmocka_unit_test(small_blocks_merge_into_room_for_a_large_one),
        cmocka_unit_test(a_copy_keeps_every_block_and_the_free_space_between),
        cmocka_unit_test(a_scrubbed_copy_resumes_exactly),
        cmocka_unit_test(the_sanitizer_sees_the_edges_of_every_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
