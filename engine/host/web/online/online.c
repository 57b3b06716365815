/* The web player with online play: the page that a link opens, and that of `export --relay`. */
#include "host/web/online/online.h"

#include "app/exported.h"
#include "app/online.h"
#include "base/memory.h"
#include "host/web/player/player.h"

static Exported exported;
static int first_seed;

static Session *open_alone(void *unused, Error *error) {
    (void)unused;
    return player_open_alone(first_seed++, error);
}

void web_start_online(int seed, const char *relay, bool served, const char *invite, int players,
                      const char *listed_as, const uint8_t *mark, size_t mark_size) {
    static const CartSource SOURCE = {.kind = SOURCE_PACKED};
    first_seed = seed / 2;
    exported = (Exported){served ? NULL : open_alone, player_started, .options.frames = -1,
                          .net = {.own = player_cart(),
                                  .source = &SOURCE,
                                  .saves = &PLAYER_HOOKS,
                                  .relay = *relay ? memory_copy_text(relay) : NULL,
                                  .port = -1}};
    NetOptions net = exported.net;
    net.invite = *invite ? invite : NULL;
    net.players = players;
    net.listed_as = *listed_as ? listed_as : NULL;
    net.mark = (Bytes){mark, mark_size};
    Error error;
    Session *first = served || net.invite || mark_size > 0
                         ? online_session_open(&exported.options, &net, false, &error)
                         : exported_open_alone(&exported, &error);
    if (!first) web_give_up(&error);
    player_open(first, exported_guide(&exported));
}
