/* An exported page: the web player, with a cart and its details in the slots of player.html. */
#pragma once

#include "app/ship/shipment.h"

/* If it is missing, the error says how to get it. */
bool web_page_find_player(Error *error);
bool web_page_read_player(Buffer *player, Error *error);

bool web_page_fill(Bytes player, const Shipment *shipment, Buffer *out, Error *error);
