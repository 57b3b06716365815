/* Carts that are built into the program: the shelf and the editors. */
#pragma once

#include "base/embedded.h"
#include "console/build.h"

Cart *built_in_cart(const char *name, const EmbeddedFile *embedded, Error *error);
