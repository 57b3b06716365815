/* The editors and their game with no window, worked by Lua that runs among the editors' own.
 *
 *     editors-driver CART SCRIPT [ARGUMENT]
 *     editors-driver CART --definitions        describes the editors' functions, for tools/lint
 *
 * The script gets user.lua's result and the argument. It is a coroutine: each yield lets a frame
 * pass, and returns its sound as bytes. What it prints goes to stderr. */
#include "api/reference.h"
#include "base/memory.h"
#include "editors/editors.h"

#include <string.h>

#define SCRIPT "driver's script" /* in the registry */

static Buffer clipboard;

static char *read_clipboard(void) {
    return memory_copy_text(buffer_text(&clipboard));
}

static void write_clipboard(const char *text) {
    buffer_truncate(&clipboard, 0);
    buffer_format(&clipboard, "%s", text);
}

static void load(lua_State *L, const char *path) {
    if (luaL_loadfile(L, path) != LUA_OK) lua_error(L);
}

static int begin(lua_State *L) {
    char **words = lua_touserdata(L, 1);
    luaL_loadstring(L, "local script, user, argument = ...\n"
                       "return coroutine.wrap(function() script(user, argument) return true end)");
    load(L, words[0]);
    load(L, USER_SCRIPT);
    lua_call(L, 0, 1);
    lua_pushstring(L, words[1]);
    lua_call(L, 3, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, SCRIPT);
    return 0;
}

typedef struct {
    const SoundFrame *sound;
    bool finished;
} Tick;

static int resume(lua_State *L) {
    Tick *tick = lua_touserdata(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT);
    lua_pushlstring(L, (const char *)tick->sound, sizeof *tick->sound);
    lua_call(L, 1, 1);
    tick->finished = lua_toboolean(L, -1);
    return 0;
}

static void print_definitions(const Studio *studio) {
    Buffer text = {0};
    buffer_format(&text, "---@meta\n-- What engine/editors gives these modules, for the language "
                         "server. editors-driver writes it.\n");
    reference_add_definitions(&studio->api, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
}

static void run_script(Studio *studio, Game *game, char **words) {
    Settings settings = settings_parse(bytes_of(""), "", &(Buffer){0});
    settings.volume = VOLUME_MAX;
    Shell *shell = shell_create(&(ShellHooks){0}, &settings);
    shell_play(shell, game, SHELL_ALONE);
    Editors *editors = editors_create(shell, studio);
    shell_event(shell, &(HostEvent){
                           .type = EVENT_RESIZED, .x = 2 * EDITORS_WIDTH, .y = 2 * EDITORS_HEIGHT});
    studio_call(studio, begin, words);
    for (Tick tick = {0}; !tick.finished && !studio->broken;) {
        tick.sound = shell_tick(shell);
        studio->stale = true;
        shell_scene(shell);
        studio_call(studio, resume, &tick);
    }
    editors_destroy(editors);
    shell_destroy(shell);
}

static void echo(void *studio, Bytes text) {
    buffer_append(&((Studio *)studio)->news.printed, text.data, text.size);
}

int main(int count, char **words) {
    Error error = {"usage: editors-driver CART SCRIPT [ARGUMENT]"};
    CartSource source;
    Studio *studio =
        count > 2 && cart_locate(words[1], &source, &error)
            ? studio_create(&source, (Clipboard){read_clipboard, write_clipboard}, &error)
            : NULL;
    GameHooks hooks = {.user = studio, .print = echo};
    Game *game =
        studio ? game_create(&(GameOptions){.seed = 1, .frames = -1}, &hooks, &error) : NULL;
    if (!game) {
        fprintf(stderr, "%s\n", error.message);
    } else if (strcmp(words[2], "--definitions") == 0) {
        print_definitions(studio);
    } else {
        run_script(studio, game, words + 2);
    }
    bool failed = !game || studio->broken;
    game_destroy(game);
    studio_destroy(studio);
    buffer_free(&clipboard);
    return failed;
}
