/* `studio`: the game beside the editors, the clipboard and the API's reference. */
#include "console/build.h"
#include "editors/bindings.h"
#include "formats/png.h"
#include "libraries/libraries.h"
#include "os/os.h"

#include <stdlib.h>

static Requests *requests_of(lua_State *L) {
    return &studio_of(L)->requests;
}

/* From the table of files that is the first argument. */
static Cart *build_cart(lua_State *L, Error *error) {
    const Studio *studio = studio_of(L);
    CartFiles files = {0};
    CartRecipe recipe = {studio->disk.name, CART_MAIN_FILE, studio->last_built};
    const Cart *last = studio->last_built;
    Cart *cart = NULL;
    if (arg_files(L, 1, &files, error)) {
        /* The start or the end of a stroke often changes nothing. */
        bool same =
            last && !strcmp(last->name, recipe.name) && cart_files_equal(&files, &last->files);
        cart = same ? cart_retain(last) : cart_build(&files, &recipe, error);
    }
    cart_files_free(&files);
    return cart;
}

static int api_studio_style(lua_State *L) {
    Cart *cart = build_cart(L, &(Error){0});
    if (!cart) return 0;
    Palette palette = cart->palette;
    CartStyle style = {cart->style.palette_from_images, cart->tile_size};
    cart_release(cart);
    push_palette(L, &palette);
    lua_pushboolean(L, style.palette_from_images);
    lua_pushinteger(L, style.tile_size);
    return 3;
}

static int api_studio_play(lua_State *L) {
    static const char *const KINDS[] = {"saved", "draft", "stroke", NULL};
    Studio *studio = studio_of(L);
    studio->requests.kind = (EditKind)luaL_checkoption(L, 2, NULL, KINDS);
    Error error;
    Cart *cart = build_cart(L, &error);
    if (!cart) return push_failure(L, &error);
    cart_release(studio->last_built);
    cart_release(studio->requests.cart);
    studio->last_built = cart;
    studio->requests.cart = cart_retain(cart);
    return push_outcome(L, true, NULL);
}

static int api_studio_ask(lua_State *L) {
    static const char *const REQUESTS[] = {"keepDraft", "pause", "restart", "menu", "quit", NULL};
    Requests *requests = requests_of(L);
    bool *const flags[] = {&requests->keep_draft, &requests->pause, &requests->restart,
                           &requests->menu, &requests->quit};
    *flags[luaL_checkoption(L, 1, NULL, REQUESTS)] = true;
    return 0;
}

static int api_studio_place_game(lua_State *L) {
    requests_of(L)->game_room =
        (Rect){arg_place(L, 1), arg_place(L, 2), arg_place(L, 3), arg_place(L, 4)};
    requests_of(L)->shows_fault = arg_flag(L, 5);
    return 0;
}

static int api_studio_give_keys(lua_State *L) {
    requests_of(L)->keys_to_game = arg_flag(L, 1);
    return 0;
}

static int api_studio_hush(lua_State *L) {
    requests_of(L)->hush = arg_flag(L, 1);
    return 0;
}

static int api_studio_news(lua_State *L) {
    GameNews *news = &studio_of(L)->news;
    lua_newtable(L);
    set_string(L, "fault", news->fault ? news->fault->message : NULL);
    set_boolean(L, "stopped", news->stopped);
    set_boolean(L, "done", news->done);
    set_boolean(L, "restarted", news->restarted);
    set_integer(L, "height", news->height);
    set_integer(L, "reloadTime", (lua_Integer)news->reload_ms);
    set_string(L, "printed", buffer_text(&news->printed));
    buffer_truncate(&news->printed, 0);
    news->restarted = false;
    return 1;
}

static int api_studio_clock(lua_State *L) {
    lua_pushnumber(L, (double)os_cpu_time() / NS_PER_MS);
    return 1;
}

static int api_studio_in_page(lua_State *L) {
    lua_pushboolean(L, OS_IS_PAGE);
    return 1;
}

static int api_studio_clipboard(lua_State *L) {
    char *text = studio_of(L)->clipboard.read();
    lua_pushstring(L, text);
    free(text);
    return 1;
}

static int api_studio_set_clipboard(lua_State *L) {
    studio_of(L)->clipboard.write(arg_c_string(L, 1));
    return 0;
}

static int api_studio_reference(lua_State *L) {
    lua_newtable(L);
    for (const ApiArea *const *area = API_AREAS; *area; area++) {
        for (const ApiEntry *entry = (*area)->entries; entry->name; entry++) {
            lua_newtable(L);
            set_string(L, "name", entry->name);
            set_string(L, "parameters", entry->parameters);
            set_string(L, "returns", entry->returns);
            set_string(L, "help", entry->help);
            set_string(L, "area", (*area)->title);
            append_item(L);
        }
    }
    return 1;
}

static int api_studio_library(lua_State *L) {
    const EmbeddedFile *file = embedded_find(LIBRARY_SOURCES, arg_c_string(L, 1));
    if (file) push_bytes(L, file->data);
    return file != NULL;
}

static int api_studio_libraries(lua_State *L) {
    lua_newtable(L);
    for (const EmbeddedFile *file = LIBRARY_SOURCES; file->name; file++) {
        lua_pushstring(L, file->name);
        append_item(L);
    }
    return 1;
}

const ApiEntry STUDIO_ENTRIES[] = {
    {"studio.play", api_studio_play,
     "files: table<string,string>, kind: \"saved\"|\"draft\"|\"stroke\"", "boolean?, string?",
     "Builds a cart for the game to take up, or tells why it cannot."},
    {"studio.style", api_studio_style, "files: table<string,string>", "string?, boolean, integer",
     "A cart's palette, whether that is from its pictures, and its tile size. Nil if it has an "
     "error."},
    {"studio.ask", api_studio_ask, "request: \"keepDraft\"|\"pause\"|\"restart\"|\"menu\"|\"quit\"",
     "", "Keeps the last draft, pauses or restarts the game, opens the console's menu, or quits."},
    {"studio.placeGame", api_studio_place_game,
     "x: integer, y: integer, w: integer, h: integer, bare: boolean", "",
     "Sets the room for the game and its time bar. If it is bare, no error covers the game."},
    {"studio.giveKeys", api_studio_give_keys, "toGame: boolean", "", "Tells where the keys go."},
    {"studio.hush", api_studio_hush, "hushed: boolean", "", "Silences the game."},
    {"studio.news", api_studio_news, "", "table", "How the game is, and what it has printed."},
    {"studio.clock", api_studio_clock, "", "number", "The processor time used, in milliseconds."},
    {"studio.inPage", api_studio_in_page, "", "boolean", "Whether a browser sees the keys first."},
    {"studio.clipboard", api_studio_clipboard, "", "string", "The text on the system's clipboard."},
    {"studio.setClipboard", api_studio_set_clipboard, "text: string", "", "Puts text there."},
    {"studio.reference", api_studio_reference, "", "table[]", "The entries of the API of carts."},
    {"studio.library", api_studio_library, "name: string", "string?",
     "The source of a built-in library, such as cairn/menu.lua."},
    {"studio.libraries", api_studio_libraries, "", "string[]", "The names of them all."},
    {0},
};
