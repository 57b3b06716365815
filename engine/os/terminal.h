/* Text for a terminal. A cart chooses much of what Cairn reports, such as its errors and the names
 * of its files, and a control sequence in that could retitle the window or set the clipboard. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <stdio.h>

/* Appends the text, with Lua escapes such as \027 for bytes that are not UTF-8 and for control
 * characters other than tabs and line endings. */
void terminal_escape(Bytes text, Buffer *out);

/* Writes it so. False if the write failed. */
bool terminal_write(FILE *stream, Bytes text);

/* Writes to stderr. Fits GameHooks's `warn`. */
void terminal_warn(void *unused, Bytes lines);

/* Writes "cairn: MESSAGE" to stderr, and returns false. */
bool terminal_report(const Error *error);
