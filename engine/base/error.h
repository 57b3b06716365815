/* Why something failed, in words for the user: "FILE:LINE: cause" or "FILE: cause". */
#pragma once

#include "base/util.h"

#include <stdarg.h>
#include <stdbool.h>

typedef struct {
    char message[1024];
} Error;

/* How work stands that takes many calls. When it has failed, an Error says why. */
typedef enum { PROGRESS_WAITING, PROGRESS_DONE, PROGRESS_FAILED } Progress;

/* Always returns false, so that a failing function can `return error_set(...)`.
 * The arguments may point into the error itself, to put context before its message. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_vset(Error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
