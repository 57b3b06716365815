/* What must hold for every bundled cart, under random input. CAIRN_SOAK sets the frames of the
 * long run, and CAIRN_GAMES a pattern of the carts to try. */
#include "unit.h"

#include "cart_rig.h"
#include "console/build.h"
#include "console/frame.h"
#include "workbench/workbench.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 900, SOAK_FRAMES = 4000 };

typedef struct {
    Game *game;
    Workbench *workbench;
    FrameInput input;
    Random random;
} Run;

static Run begin(const Cart *cart) {
    Error error;
    Run run = {.game = game_create(&(GameOptions){.frames = -1}, &(GameHooks){0}, &error),
               .random = random_seeded(3)};
    game_start(run.game, cart);
    run.workbench = workbench_create(run.game, NULL, NULL);
    return run;
}

static void end(Run *run) {
    workbench_destroy(run->workbench);
    game_destroy(run->game);
}

static void tick(Run *run) {
    wander(&run->input, &run->random);
    if (!workbench_tick(run->workbench, &run->input)) {
        fail_msg("frame %d: %s", run->game->frame + 1, run->game->fault.message);
    }
}

/* Of the frame's picture and sound. */
static uint64_t hash_frame(Run *run) {
    tick(run);
    return hash_bytes(picture_hash(run->game), game_sound(run->game), sizeof(SoundFrame));
}

static void restoring_equals_never_stopping(void **state) {
    Run straight = begin(*state), stopped = begin(*state);
    Snapshot snapshot = {0};
    for (int frame = 1; frame <= FRAMES; frame++) {
        if (frame % 100 == 7) {
            Console *console = stopped.game->console;
            FrameInput other = {0};
            console_snapshot(console, &snapshot);
            for (int i = 0; i < 35; i++) assert_true(console_step(console, &other, STEP_HEARD));
            console_restore(console, &snapshot);
        }
        assert_int_equal(hash_frame(&straight), hash_frame(&stopped));
    }
    snapshot_free(&snapshot);
    end(&straight);
    end(&stopped);
}

static Cart *with_comments(const Cart *cart, int count) {
    CartFiles files = {0};
    Error error;
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        CartRole role = cart_role(file->name);
        Buffer data = {0};
        for (int line = 0; line < count; line++) {
            if (role == ROLE_CODE) buffer_format(&data, "-- a comment\n");
        }
        buffer_append(&data, file->data.data, file->data.size);
        if (role == ROLE_SOUND || role == ROLE_FLAGS)
            buffer_format(&data, "\n# comment %d\n", count);
        assert_true(cart_files_add(&files, file->name, buffer_bytes(&data), &error));
        buffer_free(&data);
    }
    return cart_build(&files, &(CartRecipe){cart->name, cart->main, cart}, &error);
}

static void a_comment_changes_no_later_frame(void **state) {
    Run plain = begin(*state), edited = begin(*state);
    for (int frame = 1; frame <= FRAMES; frame++) {
        if (frame % 250 == 11) {
            Cart *cart = with_comments(*state, frame);
            if (!workbench_reload(edited.workbench, cart, EDIT_SAVED)) {
                fail_msg("%s", edited.workbench->rejection.message);
            }
            assert_string_equal(buffer_text(&edited.workbench->notices), "");
            cart_release(cart);
        }
        assert_int_equal(hash_frame(&plain), hash_frame(&edited));
    }
    end(&plain);
    end(&edited);
}

/* With a comment first, or else with a 1 put before every digit that follows "= ". */
static Cart *with_file_edited(const Cart *cart, size_t index, bool comment) {
    CartFiles files = cart_files_copy(&cart->files);
    Buffer text = {0};
    if (comment) buffer_format(&text, "-- a comment\n");
    for (const char *at = buffer_text(&files.items[index].data); *at; at++) {
        buffer_append(&text, at, 1);
        if (comment || at[0] != '=' || at[1] != ' ' || at[2] < '1' || at[2] > '9') continue;
        buffer_append(&text, " 1", 2);
        at++;
    }
    buffer_free(&files.items[index].data);
    files.items[index].data = text;
    Error error;
    return cart_build(&files, &(CartRecipe){cart->name, cart->main, cart}, &error);
}

static bool offer(Run *run, const Cart *cart) {
    bool taken = workbench_reload(run->workbench, cart, EDIT_SAVED);
    while (run->workbench->rerun.kind) workbench_tick(run->workbench, NULL);
    return taken;
}

static void in_any_file_a_comment_or_an_edit_and_its_undo_change_nothing(void **state) {
    Run plain = begin(*state), edited = begin(*state);
    Cart *cart = cart_retain(*state);
    for (size_t i = 0; i < cart->files.count; i++) {
        if (cart_role(cart->files.items[i].name) != ROLE_CODE) continue;
        for (int frame = 0; frame < 40; frame++)
            assert_int_equal(hash_frame(&plain), hash_frame(&edited));
        Cart *commented = with_file_edited(cart, i, true),
             *changed = with_file_edited(commented, i, false);
        assert_true(offer(&edited, commented));
        assert_int_equal(hash_frame(&plain), hash_frame(&edited));
        if (offer(&edited, changed) && workbench_tick(edited.workbench, &plain.input))
            assert_true(workbench_tick(plain.workbench, &plain.input));
        assert_true(offer(&edited, commented));
        assert_string_equal(buffer_text(&edited.workbench->notices), "");
        cart_release(changed);
        cart_release(cart);
        cart = commented;
    }
    assert_int_equal(hash_frame(&plain), hash_frame(&edited));
    cart_release(cart);
    end(&plain);
    end(&edited);
}

static void rewinding_reaches_the_same_screens(void **state) {
    enum { LENGTH = 1500 };
    static uint64_t screens[LENGTH + 1];
    Run run = begin(*state);
    for (int frame = 1; frame <= LENGTH; frame++) {
        tick(&run);
        screens[frame] = picture_hash(run.game);
    }
    for (int i = 0; i < 3; i++) {
        int frame = (int)random_between(&run.random, 1, LENGTH);
        workbench_seek(run.workbench, frame);
        assert_int_equal(picture_hash(run.game), screens[frame]);
    }
    workbench_set_mark(run.workbench);
    workbench_loop(run.workbench, true);
    while (run.game->frame < LENGTH) tick(&run);
    assert_int_equal(picture_hash(run.game), screens[LENGTH]);
    end(&run);
}

static void survives_random_input_in_flat_memory(void **state) {
    int frames = rounds_from("CAIRN_SOAK", SOAK_FRAMES);
    Run run = begin(*state);
    /* The least in each quarter of the run, without garbage. A leak raises that, while a search
     * that is in progress only raises the peak. */
    size_t least[4] = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};
    for (int frame = 1; frame <= frames; frame++) {
        tick(&run);
        if (frame % COLLECT_INTERVAL != 0) continue;
        size_t *quarter = &least[(int64_t)(frame - 1) * 4 / frames];
        size_t memory = console_memory(run.game->console);
        if (memory < *quarter) *quarter = memory;
    }
    print_message("memory: %zu KiB, then %zu KiB\n", least[1] / KIB, least[3] / KIB);
    assert_true(least[3] < least[1] + least[1] / 4);
    end(&run);
}

int main(void) {
    glob_t found;
    char pattern[100];
    const char *games = getenv("CAIRN_GAMES");
    snprintf(pattern, sizeof pattern, "carts/%s/main.lua", games ? games : "*");
    if (glob(pattern, 0, NULL, &found) != 0) return 1;
    int failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        CartSource source;
        Error error;
        Cart *cart = cart_load(found.gl_pathv[i], &source, &error);
        if (!cart) return fprintf(stderr, "%s\n", error.message), 1;
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(restoring_equals_never_stopping, cart),
            cmocka_unit_test_prestate(a_comment_changes_no_later_frame, cart),
            cmocka_unit_test_prestate(in_any_file_a_comment_or_an_edit_and_its_undo_change_nothing,
                                      cart),
            cmocka_unit_test_prestate(rewinding_reaches_the_same_screens, cart),
            cmocka_unit_test_prestate(survives_random_input_in_flat_memory, cart),
        };
        print_message("%s\n", cart->name);
        failures += cmocka_run_group_tests_name(cart->name, tests, NULL, NULL);
        cart_release(cart);
    }
    globfree(&found);
    return failures > 0;
}
