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

/* ---- What the online player builds on ---- */

extern const GameHooks PLAYER_HOOKS;

const Cart *player_cart(void); /* NULL if none was loaded */
Session *player_open_alone(int seed, Error *error);

/* As web_open. The guide calls player_started for each session. */
void player_open(Session *first, Guide guide);
void player_started(void *unused, App *app);
