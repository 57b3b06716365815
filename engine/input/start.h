/* All that a run depends on besides its cart and its input. */
#pragma once

#include "base/limits.h"
#include "input/card.h"

typedef struct {
    int64_t seed;
    Bytes save;       /* encoded save data, borrowed; empty if there is none */
    int player_count; /* 1 unless online */
    bool online;
    Card cards[MAX_PLAYERS];
} Start;
