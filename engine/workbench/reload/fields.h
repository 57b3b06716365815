/* A field or global that an edit renamed throughout the cart is renamed in all the game's tables,
 * also in those that the top level did not make. */
#pragma once

#include "workbench/reload/internal.h"

void fields_rename(Reload *reload);
