/* Making a cart from a PICO-8 one: its assets, its code as text, and a main.lua that shows them. */
#pragma once

#include "formats/cart_files.h"

#define IMPORTED_CODE_FILE "pico8-code.txt"

/* `name` is for errors. Appends a line to `remarks` for each thing that is left behind or changed.
 * The caller frees the files in any case. */
bool import_pico8(const char *name, Bytes file, CartFiles *files, Buffer *remarks, Error *error);
