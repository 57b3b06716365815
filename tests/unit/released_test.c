/* The six games as first released, each with a replay, must give the same pictures and sound for
 * ever. The numbers were taken from the release at commit 429f1c7, and are never to be updated. */
#include "unit.h"

#include "base/memory.h"
#include "cart_rig.h"
#include "storage/atomic.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    uint64_t pictures, sound;
} Released;

static const Released GAMES[] = {
    {"8bomb", 0x410df74d16328c5d, 0x1cc2c1cc04d8c8e8},
    {"blockpuzzle", 0x3d80a6452af52b40, 0x7a256b4b210abb4d},
    {"clearout", 0x4833eceb3316aa55, 0xd99b138ed6b3950d},
    {"pipedream", 0xffa6a866ad863840, 0x13637e10ff8751b7},
    {"tetromino", 0x8fae77f3b5b579ea, 0x5508d9b711caec60},
    {"xiangqi", 0x5b025532747cdda8, 0x6f0a249f345f818a},
};

static void plays_as_it_did(void **state) {
    const Released *released = *state;
    char *cartridge = memory_format("tests/fixtures/games-v1/%s.png", released->name);
    char *recording = memory_format("tests/fixtures/games-v1/%s.replay", released->name);
    CartSource source;
    Error error;
    Buffer text = {0};
    Replay replay = {0};
    Cart *cart = cart_load(cartridge, &source, &error);
    if (!cart || !file_read(recording, MAX_REPLAY_BYTES, &text, &error) ||
        !replay_parse(&replay, recording, buffer_bytes(&text), &error)) {
        fail_msg("%s", error.message);
        return;
    }
    assert_int_equal(replay.cart_hash, cart->hash);

    GameOptions options = {.frames = replay.end, .replay = &replay};
    Game *game = game_create(&options, &(GameHooks){0}, &error);
    uint64_t pictures = HASH_START, sound = HASH_START;
    for (game_start(game, cart); game->state == GAME_RUNNING;) {
        game_tick(game, &(FrameInput){0});
        pictures = hash_number(pictures, picture_hash(game));
        pictures =
            hash_bytes(pictures, game->picture.palette.colors, sizeof game->picture.palette.colors);
        int16_t mono[FRAME_SAMPLES];
        sound_frame_to_mono(game_sound(game), mono);
        sound = hash_bytes(sound, mono, sizeof mono);
    }
    assert_int_equal(game->frame, replay.end);
    assert_int_equal(pictures, released->pictures);
    assert_int_equal(sound, released->sound);

    game_destroy(game);
    cart_release(cart);
    replay_free(&replay);
    buffer_free(&text);
    free(cartridge);
    free(recording);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(GAMES)];
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        tests[i] =
            (struct CMUnitTest){GAMES[i].name, plays_as_it_did, .initial_state = (void *)&GAMES[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
