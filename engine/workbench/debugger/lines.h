/* Lines of code, numbered from 1, as a breakpoint needs to know them. */
#pragma once

#include "base/buffer.h"

/* Where a line of `before` is in `after`, which is an edit of it. One that was itself edited keeps
 * its place among its neighbours. One that was deleted gives the next, and sets `*gone`. */
int line_after_edit(Bytes before, Bytes after, int line, bool *gone);

/* The line at which a breakpoint asked for at `line` can stop: the first with code from there on,
 * or for the heading of a function, the first inside it. 0 if there is none. While the text has a
 * syntax error, every line will do. */
int line_with_code(Bytes text, int line);
