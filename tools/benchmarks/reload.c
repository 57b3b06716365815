/* Measures the processor time of a reload: build/bench-reload [CART...]
 *
 * Each Lua file of a cart is edited in turn, ten seconds into its demo. With no cart, it measures
 * the bundled games and two carts of 300,000 tables. */
#include "console/build.h"
#include "os/os.h"
#include "storage/cart_source.h"
#include "workbench/workbench.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP = 600, BETWEEN = 20, LEAST_EDITS = 9, MOST_EDITS = 256 };

#define MANY "things = {} for i = 1, 300000 do things[i] = {x = i, y = i} end"

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Cart *edited(const Cart *cart, size_t index, int number) {
    CartFiles files = cart_files_copy(&cart->files);
    Buffer text = {0};
    buffer_format(&text, "edited%d = true %s", number, buffer_text(&files.items[index].data));
    buffer_free(&files.items[index].data);
    files.items[index].data = text;
    Error error;
    return cart_build(&files, &(CartRecipe){cart->name, cart->main, cart}, &error);
}

static bool measure(const char *name, Cart *cart) {
    Error error;
    Game *game =
        game_create(&(GameOptions){.console.reloads = true, .frames = -1}, &(GameHooks){0}, &error);
    Workbench *workbench = workbench_create(game, NULL, NULL);
    game_start(game, cart);
    double times[MOST_EDITS];
    int count = 0;
    bool fine = true;
    for (size_t i = 0, index = 0;
         fine && count < MOST_EDITS && (i < cart->files.count || count < LEAST_EDITS);
         i++, index++) {
        if (index == cart->files.count) index = 0;
        if (cart_role(cart->files.items[index].name) != ROLE_CODE) continue;
        for (int frame = count ? BETWEEN : WARM_UP; frame > 0; frame--)
            workbench_tick(workbench, &(FrameInput){0});
        Cart *next = edited(game->cart, index, count);
        uint64_t began = os_cpu_time();
        fine = workbench_reload(workbench, next, EDIT_SAVED);
        times[count++] = (double)(os_cpu_time() - began) / NS_PER_MS;
        cart_release(next);
    }
    qsort(times, (size_t)count, sizeof *times, compare);
    printf("%s: median %.1f ms, longest %.1f ms, of %d\n", name, times[count / 2], times[count - 1],
           count);
    if (!fine) fprintf(stderr, "%s\n", workbench->rejection.message);
    workbench_destroy(workbench);
    game_destroy(game);
    cart_release(cart);
    return fine;
}

static bool measure_cart(const char *name) {
    CartSource source;
    Error error;
    Cart *cart = cart_load(name, &source, &error);
    if (!cart) fprintf(stderr, "%s\n", error.message);
    return cart && measure(name, cart);
}

static bool measure_source(const char *name, const char *source) {
    CartFiles files = {0};
    Error error;
    cart_files_add(&files, CART_MAIN_FILE, bytes_of(source), &error);
    return measure(name, cart_build(&files, &(CartRecipe){name, CART_MAIN_FILE}, &error));
}

int main(int count, char **words) {
    static const char *const GAMES[] = {"8bomb",     "blockpuzzle", "clearout",
                                        "pipedream", "tetromino",   "xiangqi"};
    bool fine = true;
    for (int i = 1; i < count; i++) fine &= measure_cart(words[i]);
    if (count > 1) return !fine;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) fine &= measure_cart(GAMES[i]);
    fine &= measure_source("300,000 tables made by init", "function init() " MANY " end");
    fine &= measure_source("300,000 tables made by the top level", MANY);
    return !fine;
}
