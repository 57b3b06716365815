/* JSON, as a tree of cJSON's. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <cJSON.h>

enum { MAX_TREE_VALUES = 5000000 }; /* in one file */

/* Whether a text is within that limit, going by the `marks`, one of which comes with each value.
 * A tree takes many times the memory of its text, so this is asked before any of it is built. */
bool tree_check_size(const char *name, Bytes text, const char *marks, Error *error);

/* NULL on failure. Release it with cJSON_Delete(). */
cJSON *json_parse(const char *name, Bytes text, Error *error);

/* NULL if the node is NULL or no object, or if the field is missing or null. */
const cJSON *json_field(const cJSON *node, const char *name);
