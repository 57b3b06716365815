/* JSON, as a tree of cJSON's. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <cJSON.h>

enum { MAX_TREE_VALUES = 5000000 }; /* in one file */

/* NULL on failure. Release it with cJSON_Delete(). */
cJSON *json_parse(const char *name, Bytes text, Error *error);

/* NULL if the node is NULL or no object, or if the field is missing or null. */
const cJSON *json_field(const cJSON *node, const char *name);
