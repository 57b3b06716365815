#include "app/game_server.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "console/build.h"
#include "console/info.h"
#include "formats/package.h"
#include "storage/atomic.h"
#include "storage/cart_source.h"

#include <cJSON.h>
#include <errno.h>
#include <stdlib.h>

#define GAMES_PATH "/games"
#define LABELS_PATH "/labels"
#define MAX_LABEL_BYTES MIB /* a game with a larger one is listed without it */

extern const EmbeddedFile FRONT_PAGE[];

typedef struct {
    char *name;
    Buffer package, label;
} ServedGame;

struct GameServer {
    ServedPages pages;
    ServedGame games[MAX_SERVED_GAMES];
    int count;
    char *json;
};

static const ServedGame *find_game(const GameServer *self, const char *name) {
    for (int i = 0; i < self->count; i++) {
        if (strcmp(self->games[i].name, name) == 0) return &self->games[i];
    }
    return NULL;
}

static cJSON *describe(const ServedGame *game, const CartInfo *info) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "name", game->name);
    cJSON_AddStringToObject(entry, "title", info->title);
    cJSON_AddStringToObject(entry, "about", info->about);
    cJSON_AddNumberToObject(entry, "players", info->players);
    cJSON_AddBoolToObject(entry, "label", game->label.size > 0);
    return entry;
}

static void read_label(const CartSource *source, Buffer *label) {
    if (source->kind != SOURCE_FOLDER) return;
    char *path = memory_format("%s/label.png", source->path);
    if (!file_read(path, MAX_LABEL_BYTES, label, &(Error){0})) buffer_free(label);
    free(path);
}

static bool add_game(GameServer *self, const CartSource *source, cJSON *list, Error *error) {
    Archive archive;
    if (self->count == MAX_SERVED_GAMES)
        return error_set(error, "a relay serves at most %d games", MAX_SERVED_GAMES);
    if (!cart_read_archive(source, SELECT_TO_EXPORT, &archive, error)) return false;
    ServedGame game = {memory_copy_text(archive.name)};
    package_encode(&archive, &game.package);
    Cart *cart = cart_from_archive(&archive, NULL, error);
    CartInfo info;
    Fault fault;
    bool ok = cart &&
              (cart_info_read(cart, &info, &fault) || error_set(error, "%s", fault.message)) &&
              (!find_game(self, game.name) || error_set(error, "another game has its name"));
    cart_release(cart);
    if (!ok) {
        free(game.name);
        buffer_free(&game.package);
        return false;
    }
    read_label(source, &game.label);
    cJSON_AddItemToArray(list, describe(&game, &info));
    self->games[self->count++] = game;
    return true;
}

static bool add_folder(GameServer *self, const char *folder, cJSON *list,
                       void (*log)(const char *)) {
    Names names;
    if (!path_list(folder, &names)) return false;
    for (size_t i = 0; i < names.count; i++) {
        char *path = memory_format("%s/%s", folder, names.items[i]);
        bool meant = names.items[i][0] != '.' &&
                     (os_status(path).kind == OS_FOLDER || text_ends_with(path, ".lua") ||
                      text_ends_with(path, ".png"));
        CartSource source;
        Error error;
        if (meant &&
            !(cart_locate(path, &source, &error) && add_game(self, &source, list, &error))) {
            error_set(&error, "left out %s: %s", path, error.message);
            log(error.message);
        }
        free(path);
    }
    names_free(&names);
    return true;
}

GameServer *game_server_create(const char *folder, void (*log)(const char *line), Error *error) {
    GameServer *self = memory_alloc(1, sizeof *self);
    self->pages.of_relay = true;
    cJSON *list = cJSON_CreateArray();
    CartSource source;
    bool is_cart = folder && os_exists(folder) && cart_locate(folder, &source, error);
    bool ok = is_cart ? add_game(self, &source, list, error)
                      : !folder || add_folder(self, folder, list, log) ||
                            error_set(error, "%s: %s", folder, strerror(errno));
    char *bundled = path_shared("carts");
    if (ok) add_folder(self, bundled, list, log);
    free(bundled);
    self->json = cJSON_PrintUnformatted(list);
    cJSON_Delete(list);
    if (ok && !served_pages_can_play(error)) {
        error_set(error, "browsers cannot play: %s", error->message);
        log(error->message);
    }
    if (!ok) game_server_destroy(self);
    return ok ? self : NULL;
}

void game_server_destroy(GameServer *self) {
    for (ServedGame *game = self->games; game < self->games + self->count; game++) {
        free(game->name);
        buffer_free(&game->package);
        buffer_free(&game->label);
    }
    cJSON_free(self->json);
    served_pages_free(&self->pages);
    free(self);
}

/* The game that a path such as "/games/xiangqi" names, or NULL. */
static const ServedGame *game_under(const GameServer *self, const char *path, const char *start) {
    return text_starts_with(path, start) ? find_game(self, path + strlen(start)) : NULL;
}

static bool answer(void *user, const char *path, Reply *reply) {
    GameServer *self = user;
    const ServedGame *game;
    if (strcmp(path, "/") == 0) {
        *reply = (Reply){HTTP_OK, HTML, embedded_find(FRONT_PAGE, "index.html")->data};
    } else if (strcmp(path, "/front.js") == 0) {
        *reply = (Reply){HTTP_OK, "text/javascript", embedded_find(FRONT_PAGE, "front.js")->data};
    } else if (strcmp(path, "/cairn.html") == 0) {
        served_pages_give_console(&self->pages, reply);
    } else if (strcmp(path, GAMES_PATH) == 0) {
        *reply = (Reply){HTTP_OK, JSON, bytes_of(self->json)};
    } else if ((game = game_under(self, path, GAMES_PATH "/"))) {
        *reply = (Reply){HTTP_OK, "application/octet-stream", buffer_bytes(&game->package)};
    } else if ((game = game_under(self, path, LABELS_PATH "/")) && game->label.size > 0) {
        *reply = (Reply){HTTP_OK, "image/png", buffer_bytes(&game->label)};
    } else {
        Site site = served_pages_site(&self->pages);
        return site.answer(site.user, path, reply);
    }
    return true;
}

Site game_server_site(GameServer *self) {
    return (Site){self, answer};
}
