/* What the web player's page calls, besides what web.h lists. */
#pragma once

#include "host/web/web.h"

/* These come before web_start. Settings come again when another tab has changed them. */
EXPORTED void web_load_cart(const uint8_t *package, size_t size);
EXPORTED void web_load_save(const uint8_t *save, size_t size);
EXPORTED void web_load_replay(const char *text); /* the game ends with it, and stores nothing */
EXPORTED void web_load_settings(const uint8_t *text, size_t size);
EXPORTED void web_load_controls(const uint8_t *text, size_t size); /* for this cart alone */

EXPORTED void web_start(int seed);
