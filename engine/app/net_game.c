#include "app/net_game.h"

#include "app/play.h"
#include "base/memory.h"
#include "formats/package.h"
#include "host/headless/headless.h"
#include "os/os.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { DEFAULT_PLAYERS = 2, MAX_WAIT_SECONDS = 3600, IDLE_MS = 2, AWAIT_CART_MS = 2000 };

const Option HOSTING_OPTIONS[] = {
    {"bind", "ADDR", "The address to host on; by default all of this machine's.", 0},
    {"port", "N", "The UDP port to host on: by default 7460, and 0 picks a free one.", 0},
    {"relay", "ADDR:PORT", "Hosts through a relay, for guests who cannot reach this machine.", 0},
    {"address", "ADDR", "What the invite says: the name or number, and port, that guests reach.",
     0},
    {0},
};

const Option WAIT_OPTIONS[] = {
    {"wait", "N", "Seconds to wait for a peer that has dropped; by default 60.", 0},
    {0},
};

static bool read_place(const Arguments *arguments, const char *name, const char **text) {
    Place place;
    Error error;
    *text = argument_text(arguments, name);
    if (!*text || place_parse(bytes_of(*text), DEFAULT_PORT, &place, &error)) return true;
    usage_error(arguments, "--%s '%s': %s", name, *text, error.message);
    return false;
}

bool net_game_options_read(const Arguments *arguments, NetGameOptions *options) {
    int64_t players = 0, wait = REJOIN_SECONDS, port = -1;
    *options = (NetGameOptions){.spectator = argument_flag(arguments, "spectate")};
    if (!argument_integer(arguments, "players", 1, MAX_PLAYERS, &players) ||
        !argument_integer(arguments, "wait", 1, MAX_WAIT_SECONDS, &wait) ||
        !argument_integer(arguments, "port", 0, UINT16_MAX, &port) ||
        !read_place(arguments, "bind", &options->bind) ||
        !read_place(arguments, "relay", &options->relay) ||
        !read_place(arguments, "address", &options->address)) {
        return false;
    }
    if (options->bind && strchr(options->bind, ':')) {
        usage_error(arguments, "--bind takes no port: give that with --port");
        return false;
    }
    options->players = (int)players;
    options->wait_seconds = (int)wait;
    options->port = (int)port;
    return true;
}

static Cart *unpack(Bytes package, Error *error) {
    Archive archive;
    return package_decode(package, &archive, error) ? cart_from_archive(&archive, NULL, error)
                                                    : NULL;
}

static void count_frame(void *stats, const Console *console) {
    stats_add(stats, console);
}

static OnlineOptions online_options(NetGame *net_game, const NetGameOptions *options) {
    return (OnlineOptions){.link = network_link(net_game->network),
                           .wait_seconds = options->wait_seconds,
                           .records_sound = net_game->session.wav != NULL,
                           .on_frame = net_game->session.options.stats ? count_frame : NULL,
                           .user = &net_game->session.stats,
                           .package = buffer_bytes(&net_game->package),
                           .spectator = options->spectator,
                           .unpack = unpack};
}

/* Guests get only what the game can read: no tests, notes or art sources. */
static Cart *read_cart(NetGame *net_game, const CartSource *source, Error *error) {
    Archive archive;
    if (!cart_read_archive(source, SELECT_TO_EXPORT, &archive, error)) return NULL;
    package_encode(&archive, &net_game->package);
    return cart_from_archive(&archive, NULL, error);
}

static bool boot(NetGame *net_game, const Cart *cart, int players, Error *error) {
    CartInfo info;
    Fault fault;
    cart_info_read(cart, &info, &fault); /* a fault is reported when the player starts */
    if (players > info.players) {
        return error_set(error, "%s takes at most %d player%s", info.title, info.players,
                         info.players == 1 ? "" : "s");
    }
    if (!players && info.players == 1) {
        fputs("cairn: the cart is for one player, so guests will watch\n", stderr);
    }
    game_start_online(net_game->session.game, cart,
                      players ? players : int_min(DEFAULT_PLAYERS, info.players));
    return true;
}

static bool host(NetGame *net_game, const SessionOptions *session, const NetGameOptions *options,
                 Error *error) {
    CartSource source;
    Cart *cart =
        cart_locate(options->cart, &source, error) ? read_cart(net_game, &source, error) : NULL;
    net_game->session_is_open = cart && session_open(&net_game->session, session, &source, error);
    bool booted = net_game->session_is_open && boot(net_game, cart, options->players, error);
    cart_release(cart);
    if (!booted) return false;
    if (net_game->session.game->state != GAME_RUNNING) return true;
    if (!net_game_invite(net_game, options, error)) return false;
    OnlineOptions terms = online_options(net_game, options);
    terms.wants_audience = !options->players && net_game->session.game->info.players == 1;
    net_game->online = online_host(net_game->session.game, &terms);
    return true;
}

static bool join(NetGame *net_game, const SessionOptions *session, const NetGameOptions *options,
                 Error *error) {
    Invite invite;
    if (!invite_parse(options->invite, &invite, error)) return false;
    net_game->session_is_open = session_open(&net_game->session, session, &(CartSource){0}, error);
    if (!net_game->session_is_open || !(net_game->network = network_join(&invite, error)))
        return false;
    net_game->invite = invite_format(&invite);
    OnlineOptions terms = online_options(net_game, options);
    if (!secret_fill(&terms.identity, sizeof terms.identity, error)) return false;
    net_game->online = online_join(net_game->session.game, &terms);
    return true;
}

NetGame *net_game_open(const SessionOptions *session, const NetGameOptions *options, Error *error) {
    NetGame *net_game = memory_alloc(1, sizeof *net_game);
    if ((options->cart ? host : join)(net_game, session, options, error)) return net_game;
    if (net_game->session_is_open) session_abandon(&net_game->session);
    net_game->session_is_open = false;
    net_game_close(net_game);
    return NULL;
}

bool net_game_await_cart(NetGame *net_game) {
    if (!net_game->online) return true;
    const OnlineStatus *status = online_status(net_game->online);
    for (uint64_t end = os_now() + AWAIT_CART_MS * NS_PER_MS;
         status->phase < ONLINE_LOBBY && os_now() < end;) {
        network_wait(net_game->network, IDLE_MS);
        online_tick(net_game->online, NULL);
    }
    return status->phase != ONLINE_OVER;
}

static bool tick_headless(void *user) {
    NetGame *net_game = user;
    if (net_game->session.output_failed) online_leave(net_game->online);
    if (!online_hurry(net_game->online)) network_wait(net_game->network, IDLE_MS);
    return online_status(net_game->online)->phase != ONLINE_OVER;
}

/* In the current folder, or failing that with the user's data. */
static void save_mismatch_replay(const NetGame *net_game) {
    char stamp[sizeof "20260101-120000"];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime(&now));
    char *name = memory_format("mismatch-%s-%d.replay", stamp, os_process_id());
    char *fallback = path_data(name);
    Buffer text = {0};
    replay_format(&net_game->session.game->log, &text);
    Error error;
    const char *path = name;
    bool written = file_write(path, buffer_bytes(&text), &error);
    if (!written && (path = fallback)) {
        written = path_make_parents(path, &error) && file_write(path, buffer_bytes(&text), &error);
    }
    if (written) {
        fprintf(stderr, "cairn: the game's replay is in %s\n", path);
    } else {
        report_error(&error);
    }
    buffer_free(&text);
    free(fallback);
    free(name);
}

static bool finish(NetGame *net_game) {
    const OnlineStatus *status = online_status(net_game->online);
    online_leave(net_game->online);
    while (status->phase != ONLINE_OVER) tick_headless(net_game);
    if (status->ending == ENDING_MISMATCH) save_mismatch_replay(net_game);
    if (net_game->session.options.stats) {
        const RollbackTally *tally = &status->rollbacks;
        fprintf(stderr, "online: ping %d ms; %d rollbacks, of %d frames in all and %d at most\n",
                status->ping_ms, tally->count, tally->frames, tally->longest);
    }
    return status->ending == ENDING_AGREED;
}

ExitStatus net_game_close(NetGame *net_game) {
    bool agreed = !net_game->online || finish(net_game);
    online_destroy(net_game->online);
    ExitStatus status = net_game->session_is_open ? session_close(&net_game->session) : EXIT_FAILED;
    network_destroy(net_game->network);
    buffer_free(&net_game->package);
    free(net_game->invite);
    free(net_game);
    return agreed ? status : EXIT_FAILED;
}

ExitStatus net_game_play(const Arguments *arguments, const NetGameOptions *options) {
    SessionOptions session;
    if (!session_options_read(arguments, &session)) return EXIT_USAGE;
    if (!session.headless) return play_in_window(&session, options, NULL);
    Error error;
    NetGame *net_game = net_game_open(&session, options, &error);
    if (!net_game) return report_error(&error);
    if (net_game->online) headless_run(tick_headless, net_game, false);
    ExitStatus status = net_game_close(net_game);
    headless_pass_on_signal();
    return status;
}
