/* An exported game: a system's export player, with an icon and the cart added to it. */
#pragma once

#include "app/ship/shipment.h"

/* If the player is missing, the error says how to get it. */
bool executable_find_player(bool for_windows, bool online, Error *error);

/* The window's icon, and any relay's address, are added to the shipment's files. */
bool executable_write(Shipment *shipment, bool for_windows, const char *path, Error *error);
