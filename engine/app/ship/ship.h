/* Making one file of a cart, for someone else to play. */
#pragma once

#include "base/buffer.h"
#include "os/os.h"

typedef enum {
    SHIP_CARTRIDGE,
    SHIP_PAGE,
    SHIP_ZIPPED_PAGE,
    SHIP_WORKBENCH, /* the whole console as a page, opened on the cart */
    SHIP_ZIPPED_WORKBENCH,
    SHIP_LINUX,
    SHIP_WINDOWS,
    SHIP_EXECUTABLE = OS_IS_WINDOWS ? SHIP_WINDOWS : SHIP_LINUX, /* for this system */
} ShipForm;

bool ship_is_page(ShipForm form);

/* What to make. */
typedef struct {
    ShipForm form;
    const char *relay; /* may be given, but not for a cartridge: the game goes online through it */
} Order;

/* Whether the player that the order copies is missing. If so, the error says how to get it. */
bool ship_lacks_player(Order order, Error *error);

/* `cart` is as a command line names one. Its warnings and errors go to stderr. */
bool ship(const char *cart, Order order, const char *output, Error *error);

/* The same, but they are added to `remarks` instead. */
bool ship_with_remarks(const char *cart, Order order, const char *output, Buffer *remarks,
                       Error *error);
