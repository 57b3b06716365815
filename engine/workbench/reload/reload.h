/* Putting an edit into a running cart, keeping the game's state. Whatever goes wrong, the console
 * is left as it was. */
#pragma once

#include "console/console.h"

typedef struct Reloader Reloader;

/* Borrows the console. If it is made before the cart boots, it keeps the code that is compiled
 * then, and the first reload is as quick as the rest. */
Reloader *reloader_create(Console *console);
void reloader_destroy(Reloader *reloader);

typedef enum {
    RELOAD_DONE,
    RELOAD_FAILED,  /* console_fault says why */
    RELOAD_CLASHED, /* likewise, but the cart is sound: only this state cannot take it up */
} ReloadResult;

/* `before` is a snapshot of the console as it is, and `start` what it was booted with. Appends to
 * `notices` a line for each thing that this edit could not reach. What the cart prints or saves
 * meanwhile is dropped, but the Output has its warnings. */
ReloadResult reloader_apply(Reloader *reloader, const Snapshot *before, const Cart *cart,
                            const Start *start, int limit_ms, Buffer *notices);

/* Appends a line for each thing that any edit has left stale in the console's present state. */
void reloader_list_stale(const Reloader *reloader, Buffer *notices);
