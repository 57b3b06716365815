/* Making one file of a cart, for someone else to play. */
#pragma once

#include "base/error.h"

typedef enum { SHIP_CARTRIDGE, SHIP_EXECUTABLE, SHIP_PAGE, SHIP_ZIPPED_PAGE } ShipForm;

/* `cart` is as a command line names one. Its warnings and errors go to stderr. */
bool ship(const char *cart, ShipForm form, const char *output, Error *error);
