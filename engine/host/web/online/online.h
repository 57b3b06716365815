/* What a page that can go online calls, besides what web.h lists. */
#pragma once

#include "host/web/web.h"

/* Tells the page of "mark", when the last is out of date: an online game's link, a newline, and
 * what takes the game up again after a reload. It is empty once there is no such game. */
EXPORTED void web_keep_mark(void);

/* The online player's web_start. Any of the texts, and the mark, may be empty. With a mark it goes
 * on with that game, and with an invite it joins one. Otherwise it plays its cart: alone, or if
 * the page is `served`, as a host for so many `players` (0 for the usual). */
EXPORTED void web_start_online(int seed, const char *relay, bool served, const char *invite,
                               int players, const char *listed_as, const uint8_t *mark,
                               size_t mark_size);
