/* Cutting Lua source into pieces. Each function gives the size of what starts the text, which is
 * all of it if that is never closed. */
#pragma once

#include "base/buffer.h"

/* Without its ending. */
size_t token_line_size(Bytes text);

/* The text starts with two dashes. */
size_t token_comment_size(Bytes text);

/* A run of letters and digits, a string, a sign, or a sign and the = after it. The text is not
 * empty, and starts with no space or comment. */
size_t token_size(Bytes text);
