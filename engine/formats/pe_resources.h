/* What Windows shows of a program: its icon, and the title and author in its properties. */
#pragma once

#include "formats/picture.h"

typedef struct {
    const Picture *icon;
    const char *title, *author;
    Bytes manifest;
} ProgramFacts;

/* The error names no file. */
bool pe_describe(Buffer *program, const ProgramFacts *facts, Error *error);
