#include "app/new_cart.h"

#include "api/reference.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "console/info.h"
#include "libraries/libraries.h"
#include "os/os.h"
#include "storage/cart_source.h"
#include "storage/folder.h"
#include "storage/paths.h"

#include <stdlib.h>
#include <string.h>

#define DEFINITIONS ".cairn/"
#define INFO_START "return {\n"

extern const EmbeddedFile STARTER_FILES[];

const Starter STARTERS[] = {
    {"basic", "Basic", "catch falling gems"},
    {"platformer", "Platformer", "run, jump, a map"},
    {"adventure", "Adventure", "aim, chase, lamplight"},
    {"racer", "Racer", "mode 7, rivals"},
    {"online", "Online", "1 to 4 players, names"},
    {"empty", "Empty", "a blank screen"},
    {0},
};

static const char LANGUAGE_SERVER_SETTINGS[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.nonstandardSymbol\": [\"+=\", \"-=\", \"*=\", \"/=\", \"//=\", \"%=\", \"..=\"],\n"
    "  \"runtime.builtin\": { \"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\" },\n"
    "  \"workspace.library\": [\".cairn\"],\n"
    "  \"workspace.checkThirdParty\": false,\n"
    "  \"diagnostics.disable\": [\"lowercase-global\"]\n"
    "}\n";

static const char LAUNCH_CONFIGURATIONS[] =
    "{\n"
    "  \"version\": \"0.2.0\",\n"
    "  \"configurations\": [\n"
    "    { \"type\": \"cairn\", \"request\": \"launch\", \"name\": \"Play\", "
    "\"program\": \"${workspaceFolder}\" },\n"
    "    {\n"
    "      \"type\": \"cairn\", \"request\": \"launch\", \"name\": \"Debug the open report\",\n"
    "      \"program\": \"${workspaceFolder}\", \"replay\": \"${file}\"\n"
    "    }\n"
    "  ]\n"
    "}\n";

/* Adds the embedded files whose names start with `from`, with `to` in its place. */
static bool add_embedded(CartFiles *files, const EmbeddedFile *embedded, const char *from,
                         const char *to, Error *error) {
    bool added = true;
    for (; added && embedded->name; embedded++) {
        if (!text_starts_with(embedded->name, from)) continue;
        char *name = memory_format("%s%s", to, embedded->name + strlen(from));
        added = cart_files_add_hidden(files, name, embedded->data, error);
        free(name);
    }
    return added;
}

/* Fills `files` from a starter or a cart. `info` keeps what the new cart.lua should say too. */
static bool read_model(const char *model, CartFiles *files, CartInfo *info, Error *error) {
    char *folder = memory_format("%s/", model);
    bool read = add_embedded(files, STARTER_FILES, folder, "", error);
    free(folder);
    if (!read || files->count > 0) return read;

    CartSource source;
    Cart *cart = cart_load(model, &source, error);
    if (!cart) {
        Error cause = *error;
        return error_set(error, "%s\nThe starters are " STARTER_NAMES ".", cause.message);
    }
    Fault fault;
    read = cart_info_read(cart, info, &fault) || error_set(error, "%s", fault.message);
    for (size_t i = 0; read && i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        const char *name = strcmp(file->name, cart->main) == 0 ? CART_MAIN_FILE : file->name;
        if (strcmp(name, CART_INFO_FILE) == 0) continue;
        read = cart_files_add(files, name, buffer_bytes(&file->data), error);
    }
    cart_release(cart);
    return read;
}

static void add_lua_string(const char *text, Buffer *out) {
    buffer_format(out, "\"");
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        buffer_format(out, *at < ' ' ? "\\%03d" : *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    }
    buffer_format(out, "\"");
}

/* The last part of the path, as it will be once "." and a closing "/" are resolved. */
static char *title_of(const char *folder) {
    char *path = os_real_path(folder);
    if (!path) path = path_trimmed(folder);
    char *title = memory_copy_text(path_leaf(path));
    free(path);
    return title;
}

static void add_button_keys(const CartKeys *keys, int player, Button button, Buffer *out) {
    const Bindings *wanted = &keys->wanted;
    bool has_keys = button_in(keys->has_keys[player], button);
    bool has_pad = player == 0 && button_in(keys->has_pad, button);
    bool adds = player == 0 && button >= BUTTON_OWN && button_name(&wanted->own, button)[0];
    if (!has_keys && !has_pad && !adds) return;
    if (button_in(keys->unused, button)) {
        if (player == 0) buffer_format(out, "    %s = false,\n", button_name(NULL, button));
        return;
    }
    Buffer words = {0};
    const Key *given = wanted->keys[player][button];
    if (has_keys) buffer_format(&words, "%s ", given[0] ? key_name(given[0]) : "-");
    if (given[1]) buffer_format(&words, "%s ", key_name(given[1]));
    if (has_pad) buffer_format(&words, "%s", pad_button_name(wanted->pad[button]));
    /* In brackets, since a button may be called "end". */
    buffer_format(out, "%*s[\"%s\"] = \"%.*s\",\n", 4 + 2 * player, "",
                  button_name(&wanted->own, button), BYTES_ARGS(text_trim(buffer_bytes(&words))));
    buffer_free(&words);
}

static void add_keys(const CartKeys *keys, Buffer *out) {
    if (!cart_keys_buttons(keys)) return;
    buffer_format(out, "  keys = {\n");
    for (Button button = 0; button < BUTTON_COUNT; button++) add_button_keys(keys, 0, button, out);
    if (keys->has_keys[1] != keys->unused) {
        buffer_format(out, "    p2 = {\n");
        for (Button button = 0; button < BUTTON_COUNT; button++)
            add_button_keys(keys, 1, button, out);
        buffer_format(out, "    },\n");
    }
    buffer_format(out, "  },\n");
}

/* What a copy keeps of its model's cart.lua. */
static void add_settings(const CartInfo *info, Buffer *out) {
    buffer_format(out, "  about = ");
    add_lua_string(info->about, out);
    buffer_format(out, ", -- a line for the shelf\n  height = %d,\n  %splayers = %d,\n",
                  info->height, info->has_players ? "" : "-- ", info->players);
    if (info->style.palette_from_images) buffer_format(out, "  palette = \"images\",\n");
    if (info->style.tile_size > TILE_SIZE)
        buffer_format(out, "  tileSize = %d,\n", info->style.tile_size);
    if (info->limits.memory_mib) buffer_format(out, "  memory = %d,\n", info->limits.memory_mib);
    if (info->limits.frame_seconds)
        buffer_format(out, "  frameLimit = %d,\n", info->limits.frame_seconds);
    if (info->folds_touch_pad) buffer_format(out, "  touchPad = false,\n");
    add_keys(&info->keys, out);
    buffer_format(out, "}\n");
}

/* A starter may have a cart.lua, which opens with INFO_START. The rest of it is kept as it is. */
static bool add_info(CartFiles *files, const char *folder, const CartInfo *info, Error *error) {
    char *title = title_of(folder);
    uint64_t unique = hash_number(hash_number(HASH_START, os_now()), (uint64_t)os_process_id());
    Buffer text = {0};
    buffer_format(&text,
                  INFO_START "  id = \"cart-%016llx\", -- names the save: keep it when you "
                             "rename or move the cart\n  title = ",
                  (unsigned long long)unique);
    add_lua_string(title, &text);
    buffer_format(&text, ",\n  author = \"\",\n");
    CartFile *given = (CartFile *)cart_files_find(files, CART_INFO_FILE);
    if (given) {
        Bytes rest = bytes_after(buffer_bytes(&given->data), strlen(INFO_START));
        buffer_append(&text, rest.data, rest.size);
        buffer_set(&given->data, buffer_bytes(&text));
    } else {
        add_settings(info, &text);
    }
    bool added = given || cart_files_add(files, CART_INFO_FILE, buffer_bytes(&text), error);
    buffer_free(&text);
    free(title);
    return added;
}

static bool add_editor_settings(CartFiles *files, Error *error) {
    Buffer definitions = {0};
    reference_as_definitions(&definitions);
    bool added =
        cart_files_add_hidden(files, ".luarc.json", bytes_of(LANGUAGE_SERVER_SETTINGS), error) &&
        cart_files_add_hidden(files, ".vscode/launch.json", bytes_of(LAUNCH_CONFIGURATIONS),
                              error) &&
        cart_files_add_hidden(files, DEFINITIONS "api.lua", buffer_bytes(&definitions), error) &&
        add_embedded(files, LIBRARY_SOURCES, "", DEFINITIONS, error);
    buffer_free(&definitions);
    return added;
}

static const CartInfo USUAL_INFO = {.height = SCREEN_HEIGHT_DEFAULT, .players = MAX_PLAYERS};

static bool finish(const char *folder, CartFiles *files, const CartInfo *info, Error *error) {
    return add_info(files, folder, info, error) && add_editor_settings(files, error) &&
           folder_write(folder, files, error);
}

bool new_cart_write(const char *folder, CartFiles *files, Error *error) {
    return finish(folder, files, &USUAL_INFO, error);
}

bool new_cart(const char *folder, const char *model, Error *error) {
    CartFiles files = {0};
    CartInfo info = USUAL_INFO;
    bool made = read_model(model, &files, &info, error) && finish(folder, &files, &info, error);
    cart_files_free(&files);
    return made;
}
