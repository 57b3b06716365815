/* A relay's site: its front page, the games that a visitor can start there, and the other
 * ServedPages. */
#pragma once

#include "app/served_pages.h"

enum { MAX_SERVED_GAMES = 200 };

typedef struct GameServer GameServer;

/* Packs the bundled games, and those in `folder` if it is given, which come first and may take a
 * bundled one's name. One that cannot be read is left out, with a line to `log`. */
GameServer *game_server_create(const char *folder, void (*log)(const char *line), Error *error);
void game_server_destroy(GameServer *self);
Site game_server_site(GameServer *self);
