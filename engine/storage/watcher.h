/* Notices when a cart's files are saved, and reads it again once the writing has stopped. */
#pragma once

#include "storage/cart_source.h"

typedef struct Watcher Watcher;

/* `cart` is what was last read from `source`, or NULL if that failed with `failure`. */
Watcher *watcher_create(const CartSource *source, const Cart *cart, const Error *failure);
void watcher_destroy(Watcher *watcher);

/* Whether it is time to look at the files: for a caller that reads them itself, and never polls. */
bool watcher_due(Watcher *watcher);

/* An EditPoll (workbench/workbench.h) whose user is a Watcher. */
bool watcher_poll(void *watcher, Cart **cart, Error *error);
