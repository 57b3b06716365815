/* All that a run depends on besides its cart and its input. */
#pragma once

#include "base/limits.h"
#include "base/util.h"
#include "input/card.h"

/* Limits that are higher than the usual ones; 0 for those that are not. */
typedef struct {
    int memory_mib, frame_seconds;
} Limits;

static inline Limits limits_max(Limits a, Limits b) {
    return (Limits){int_max(a.memory_mib, b.memory_mib), int_max(a.frame_seconds, b.frame_seconds)};
}

typedef struct {
    int64_t seed;
    Bytes save;       /* encoded save data, borrowed; empty if there is none */
    int player_count; /* 1 unless online */
    bool online;
    Limits limits;
    Card cards[MAX_PLAYERS];
} Start;
