/* The system's steady clock, in nanoseconds from no particular moment. */
#pragma once

#include <stdint.h>

#define NS_PER_MS UINT64_C(1000000)
#define NS_PER_SECOND (1000 * NS_PER_MS)

uint64_t clock_now(void);

/* The time that this thread has run for, which other programs do not add to. */
uint64_t clock_cpu(void);

/* A signal may cut it short. */
void clock_sleep_until(uint64_t moment);
