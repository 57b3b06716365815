/* Every cart has a palette of its own, so the shelf's is dealt out anew in each frame: the default
 * colours, then those of whatever pictures it draws, as long as there is room. */
#include "shell/shelf/shelf.h"

#include "api/args.h"
#include "api/input.h"
#include "base/memory.h"
#include "console/build.h"
#include "gfx/sprites.h"
#include "script/values.h"
#include "shell/shelf/catalog.h"

#include <stdlib.h>
#include <string.h>

enum { SHELF_WIDTH = 340, SHELF_HEIGHT = 256 };
enum { NONE = -1, EXAMINE_REACH = 8 /* carts either side of the focus */ };

#define SHELF_MEMORY (8 * MIB)

extern const EmbeddedFile SHELF_FILES[];

struct Shelf {
    Shell *shell;
    Game *game;
    Cart *cart;
    Catalog catalog;
    int focus;
    Buffer come_back_to;
    ShelfWish wish;
    Console *viewer;
    int viewed;      /* the cart in `viewer`, or NONE */
    bool running;    /* whether it has a picture */
    Shot screen;     /* that picture, flattened */
    int dealt_frame; /* the last in which other carts' colours were added to the palette */
};

static Shelf *shelf_of(lua_State *L) {
    return machine_of(L)->user;
}

static int arg_cart(lua_State *L, int index) {
    return arg_int(L, index, 1, shelf_of(L)->catalog.count) - 1;
}

static uint8_t deal_color(Palette *palette, Rgb color) {
    uint8_t nearest = palette_nearest(palette, color);
    if (palette->count == PALETTE_MAX || !memcmp(&palette->colors[nearest], &color, sizeof color)) {
        return nearest;
    }
    palette->colors[palette->count] = color;
    return (uint8_t)palette->count++;
}

/* Draws a region of `image` in its own colours. */
static void draw_foreign(lua_State *L, Image image, Region region, const Palette *colors, int x,
                         int y) {
    Machine *machine = machine_of(L);
    Gfx *gfx = &machine->gfx;
    Shelf *shelf = shelf_of(L);
    Palette palette = shelf->dealt_frame == machine->frame ? gfx->palette : shelf->cart->palette;
    shelf->dealt_frame = machine->frame;

    bool used[256] = {0};
    for (int i = 0; i < image.width * image.height; i++) used[image.pixels[i]] = true;
    for (int i = 0; i < PALETTE_MAX; i++) {
        if (used[i]) gfx_color_swap(gfx, (uint8_t)i, deal_color(&palette, colors->colors[i]));
    }
    gfx_blit(gfx, image, region, x, y, FLIP_NONE);
    gfx_reset_swaps(gfx);
    gfx_set_palette(gfx, &palette);
}

static int api_shelf_count(lua_State *L) {
    lua_pushinteger(L, shelf_of(L)->catalog.count);
    return 1;
}

static int api_shelf_cart(lua_State *L) {
    const CatalogEntry *entry = &shelf_of(L)->catalog.entries[arg_cart(L, 1)];
    lua_newtable(L);
    set_string(L, "title", entry->examined ? entry->info.title : entry->name);
    set_string(L, "author", entry->info.author);
    set_string(L, "about", entry->info.about);
    set_string(L, "summary", entry->summary);
    if (entry->info.has_players) set_integer(L, "players", entry->info.players);
    set_string(L, "file", entry->place);
    set_string(L, "problem", entry->problem);
    set_integer(L, "height", entry->info.height ? entry->info.height : SCREEN_HEIGHT_DEFAULT);
    return 1;
}

static int api_shelf_focus(lua_State *L) {
    Shelf *shelf = shelf_of(L);
    if (!lua_isnoneornil(L, 1)) shelf->focus = arg_cart(L, 1);
    lua_pushinteger(L, shelf->focus + 1);
    return 1;
}

static int arg_place(lua_State *L, int index) {
    return arg_int(L, index, INT16_MIN, INT16_MAX);
}

static int api_shelf_draw_label(lua_State *L) {
    const CatalogEntry *entry = &shelf_of(L)->catalog.entries[arg_cart(L, 1)];
    int x = arg_place(L, 2), y = arg_place(L, 3);
    Region all = {0, 0, LABEL_SIDE, LABEL_SIDE};
    if (entry->label.pixels) draw_foreign(L, entry->label, all, &entry->palette, x, y);
    lua_pushboolean(L, entry->label.pixels != NULL);
    return 1;
}

static int api_shelf_draw_screen(lua_State *L) {
    const Shelf *shelf = shelf_of(L);
    int x = arg_place(L, 1), y = arg_place(L, 2);
    bool live = shelf->running && shelf->viewed == shelf->focus;
    if (live) {
        Region all = {0, 0, shelf->screen.image.width, shelf->screen.image.height};
        draw_foreign(L, shelf->screen.image, all, &shelf->screen.palette, x, y);
    }
    lua_pushboolean(L, live);
    return 1;
}

static int api_shelf_ask(lua_State *L) {
    static const char *const WISHES[] = {"play", "edit", "export", "new", NULL};
    shelf_of(L)->wish = (ShelfWish)(WISH_PLAY + luaL_checkoption(L, 1, NULL, WISHES));
    return 0;
}

static int api_shelf_key(lua_State *L) {
    const Shell *shell = shelf_of(L)->shell;
    Button button = arg_button_named(L, 1, arg_string(L, 1));
    lua_pushstring(L, legend_name(&shell->controls, &shell->keymap, button));
    return 1;
}

static const ApiEntry SHELF_ENTRIES[] = {
    {"shelf.count", api_shelf_count, "", "integer", "The number of carts."},
    {"shelf.cart", api_shelf_cart, "index: integer", "table",
     "What a cart says of itself and of the player's progress, its file unless it is bundled, and "
     "any problem in starting it."},
    {"shelf.focus", api_shelf_focus, "index?: integer", "integer",
     "Sets or gives the cart that is looked at."},
    {"shelf.drawLabel", api_shelf_draw_label, "index: integer, x: number, y: number", "boolean",
     "Draws a cart's label, if it has one."},
    {"shelf.drawScreen", api_shelf_draw_screen, "x: number, y: number", "boolean",
     "Draws the focused cart's screen, if it runs."},
    {"shelf.ask", api_shelf_ask, "wish: string", "",
     "Asks to play, edit or export the focused cart, or for a new one."},
    {"shelf.key", api_shelf_key, "name: Button", "string", "What the user presses for a button."},
    {0},
};

static const ApiArea API_SHELF = {.title = "Shelf", .entries = SHELF_ENTRIES};

/* The nearest to the focus that has not been read, or NULL. */
static CatalogEntry *next_to_examine(const Shelf *shelf) {
    for (int i = 0; i <= 2 * EXAMINE_REACH; i++) {
        int index = shelf->focus + (i % 2 ? (i + 1) / 2 : -i / 2);
        if (index < 0 || index >= shelf->catalog.count) continue;
        if (!shelf->catalog.entries[index].examined) return &shelf->catalog.entries[index];
    }
    return NULL;
}

/* A cart that has quit keeps its last picture. */
static void play_focused(Shelf *shelf) {
    bool running;
    if (shelf->viewed != shelf->focus) {
        running = catalog_boot(&shelf->catalog.entries[shelf->focus], shelf->viewer);
        shelf->viewed = shelf->focus;
    } else if (!shelf->running || console_output(shelf->viewer)->quit) {
        return;
    } else {
        running = console_step(shelf->viewer, &(FrameInput){0}, STEP_UNHEARD);
    }
    const Shot *picture = running ? console_picture(shelf->viewer, 0) : NULL;
    shelf->running = picture != NULL;
    if (picture) shot_flatten(&shelf->screen, picture);
}

/* Other carts run here, between the shelf's frames: one is read, or else the focused one plays. */
static bool tick(void *user) {
    Shelf *shelf = user;
    if (shelf->catalog.count == 0 || !shell_game_in_view(shelf->shell)) return false;
    CatalogEntry *unread = next_to_examine(shelf);
    if (unread) {
        catalog_examine(unread, shelf->viewer);
        shelf->viewed = NONE;
    } else {
        play_focused(shelf);
    }
    return false;
}

Shelf *shelf_create(const GameHooks *hooks, Error *error) {
    Shelf *shelf = memory_alloc(1, sizeof *shelf);
    GameOptions options = {
        .console = {.memory_limit = SHELF_MEMORY,
                    .width = SHELF_WIDTH,
                    .height = SHELF_HEIGHT,
                    .extension = &API_SHELF,
                    .user = shelf},
        .seed = 1,
        .frames = -1,
    };
    shelf->cart = cart_from_embedded("shelf", SHELF_FILES, error);
    if (shelf->cart) shelf->viewer = catalog_console(error);
    if (shelf->viewer) shelf->game = game_create(&options, hooks, error);
    if (shelf->game) return shelf;
    shelf_destroy(shelf);
    return NULL;
}

void shelf_destroy(Shelf *shelf) {
    if (!shelf) return;
    game_destroy(shelf->game);
    console_destroy(shelf->viewer);
    shot_free(&shelf->screen);
    cart_release(shelf->cart);
    catalog_free(&shelf->catalog);
    buffer_free(&shelf->come_back_to);
    free(shelf);
}

void shelf_show(Shelf *shelf, Shell *shell) {
    catalog_free(&shelf->catalog);
    shelf->catalog = catalog_find();
    int found = catalog_index_of(&shelf->catalog, buffer_text(&shelf->come_back_to));
    buffer_truncate(&shelf->come_back_to, 0);
    shelf->focus = found >= 0 ? found : int_max(int_min(shelf->focus, shelf->catalog.count - 1), 0);
    shelf->wish = WISH_NOTHING;
    shelf->viewed = shelf->dealt_frame = NONE;
    shelf->running = false;
    shelf->shell = shell;
    if (shelf->catalog.has_more) {
        shell_notify(
            shell, NOTICE_TROUBLE,
            "The shelf shows only the first %d carts. To play another, drop it on the window.",
            CATALOG_MAX);
    }
    game_start(shelf->game, shelf->cart);
    shell_add_part(shell, &(ShellPart){.user = shelf, .tick = tick});
}

Game *shelf_game(const Shelf *shelf) {
    return shelf->game;
}

const CatalogEntry *shelf_focused(const Shelf *shelf) {
    return shelf->catalog.count > 0 ? &shelf->catalog.entries[shelf->focus] : NULL;
}

void shelf_come_back_to(Shelf *shelf, const char *path) {
    buffer_set(&shelf->come_back_to, bytes_of(path));
}

ShelfWish shelf_take_wish(Shelf *shelf) {
    ShelfWish wish = shelf->wish;
    shelf->wish = WISH_NOTHING;
    return wish;
}
