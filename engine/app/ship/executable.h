/* An exported game: a system's export player, with an icon and the cart added to it. */
#pragma once

#include "app/ship/shipment.h"

/* If the player is missing, the error says how to get it. */
bool executable_find_player(bool for_windows, Error *error);

/* The icon is added to the shipment's files, for the game's window. */
bool executable_write(Shipment *shipment, bool for_windows, const char *path, Error *error);
