/* For tests that play carts: making one, giving it input, and telling its pictures apart. */
#pragma once

#include "base/hash.h"
#include "base/random.h"
#include "console/build.h"
#include "formats/png.h"
#include "storage/cart_source.h"
#include "timeline/game.h"

/* Changes now and then, as a person's would, and presses `a` often enough to get into a game. */
static inline void wander(FrameInput *input, Random *random) {
    for (int seat = 0; seat < 2; seat++) {
        PlayerInput *player = &input->players[seat];
        player->typed[0] = random_between(random, 0, 60) == 0 ? 'k' : '\0';
        if (random_between(random, 0, 7) > 0) continue;
        uint64_t bits = random_next(random);
        player->held.buttons = (uint16_t)(bits & bits >> 8 & 0xff);
        if (random_between(random, 0, 3) > 0) continue;
        player->held.pointer_x = (int16_t)random_between(random, -4, 131);
        player->held.pointer_y = (int16_t)random_between(random, -4, 240);
        player->held.pointer_down = random_between(random, 0, 1);
    }
}

static inline uint64_t picture_hash(Game *game) {
    const Image *picture = &game_picture(game)->image;
    return hash_bytes(HASH_START, picture->pixels, image_area(*picture));
}

/* A main.lua and, unless `name` is NULL, one more file. */
static inline Cart *cart_of_sources(const char *main, const char *name, const char *text) {
    CartFiles files = {0};
    Error error;
    cart_files_add(&files, "main.lua", bytes_of(main), &error);
    if (name) cart_files_add(&files, name, bytes_of(text), &error);
    return cart_build(&files, &(CartRecipe){"game", "main.lua", NULL}, &error);
}

static inline Cart *cart_of_source(const char *main) {
    return cart_of_sources(main, NULL, NULL);
}
