/* Files built into the program. A folder's meson.build has tools/embed.py write a table of them,
 * ended by {0}. */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *name; /* with '/' between folders */
    Bytes data;
} EmbeddedFile;

/* NULL if the table has none of that name. */
static inline const EmbeddedFile *embedded_find(const EmbeddedFile *files, const char *name) {
    for (; files->name; files++) {
        if (strcmp(files->name, name) == 0) return files;
    }
    return NULL;
}
