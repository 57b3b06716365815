/* The file that keeps a cart's unsaved work, among the user's data. Each editor that has the cart
 * open locks a file of its own, so none is offered the work of one that is still running. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <stdio.h>

typedef struct {
    char *path; /* NULL if there is nowhere to keep anything, because of `trouble` */
    FILE *lock;
    Error trouble;
} Recovery;

/* Prefers a file that an earlier editor left behind. */
void recovery_open(Recovery *recovery, const char *cart_path);
void recovery_close(Recovery *recovery);

/* False if nothing is kept. */
bool recovery_read(const Recovery *recovery, Buffer *out);
bool recovery_write(const Recovery *recovery, Bytes data, Error *error);
void recovery_clear(const Recovery *recovery);
