/* What the fuzz targets share. Each is a file NAME_fuzz.c that defines fuzz_one, and starts from
 * the files in seeds/NAME/. */
#pragma once

#include "console/console.h"

#include <stdlib.h>

/* Tries one input. Crashing, leaking and a failed `check` are the findings. */
void fuzz_one(Bytes input);

#define check(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Each takes from the front of `input`, as if zeros followed its end. */
unsigned fuzz_byte(Bytes *input);
Bytes fuzz_until(Bytes *input, char separator);

/* A copy in which, if it is a PNG, every checksum is right, so that changes get past them. */
Buffer fuzz_mended_png(Bytes input);

/* A file that holds `data`, for readers that take a path. It lasts until the next call. */
const char *fuzz_file(Bytes data);

/* One console for the whole run, with limits low enough to keep inputs quick. */
Console *fuzz_console(void);

/* One of each kind; the same files with other sizes and contents; or none. */
typedef enum { ASSETS_USUAL, ASSETS_EDITED, ASSETS_NONE, ASSETS_COUNT } Assets;

/* A cart with this main.lua. */
Cart *fuzz_cart(Bytes source, Assets assets);

/* Builds a cart of these files, with a tiles.png, and runs two frames of this main.lua. The cart
 * must load, as such files are at fault only when they are used. */
void fuzz_art(CartFiles files, const char *source);

/* The same with a main.lua that tries each call on each level and layer of the map "map". */
void fuzz_layered_map(CartFiles files);

/* Runs a frame and then collects garbage, so that a pointer kept to any shows. */
bool fuzz_step(Console *console, StepSound sound);

/* Boots it with seed 1 and this save data. */
bool fuzz_boot(Console *console, const Cart *cart, Bytes save);
