/* `cairn relay`. */
#include "online/net/relay.h"
#include "app/game_server.h"
#include "base/memory.h"
#include "cli/commands/commands.h"
#include "cli/net_options.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <time.h>

enum { DEFAULT_ROOMS = 2000, DEFAULT_PER_ADDRESS = 64, DEFAULT_RATE = 600, MAX_LIMIT = 100000 };

static const Option OPTIONS[] = {
    {"bind", "ADDR", "The address to listen on; by default all of this machine's.", 0},
    {"port", "N", "The UDP and TCP port: by default 7460, and 0 picks a free one.", 0},
    {"rooms", "N", "The most games at once; by default 2000.", 0},
    {"games", "FOLDER", "More games for visitors to start, besides the bundled ones.", 0},
    {"rate", "N", "Packets a second between a host and a guest, each way; by default 600.", 0},
    {"per-address", "N",
     "The most connections from one address; by default 64, or any on loopback.", 0},
    {0},
};

static void log_line(const char *line) {
    char stamp[sizeof "2026-01-01T12:00:00Z"];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    char *stamped = memory_format("%s %s\n", stamp, line);
    terminal_write(stderr, bytes_of(stamped));
    free(stamped);
}

static bool is_loopback(const char *bind) {
    Place place;
    Address address;
    Error ignored;
    if (!bind || !place_parse(bytes_of(bind), 0, &place, &ignored)) return false;
    if (place_is_ipv6(&place)) return strcmp(place.name, "::1") == 0;
    return place_resolve(&place, &address, &ignored) && address_is_loopback(address);
}

static ExitStatus relay(const Arguments *arguments) {
    int64_t port = DEFAULT_PORT, rooms = DEFAULT_ROOMS, rate = DEFAULT_RATE, per_address = 0;
    const char *bind;
    if (!argument_integer(arguments, "port", 0, UINT16_MAX, &port) ||
        !argument_integer(arguments, "rooms", 1, RELAY_MAX_ROOMS, &rooms) ||
        !argument_integer(arguments, "rate", FRAME_RATE, MAX_LIMIT, &rate) ||
        !argument_integer(arguments, "per-address", 1, MAX_LIMIT, &per_address) ||
        !bind_option_read(arguments, &bind)) {
        return EXIT_USAGE;
    }
    if (!per_address && !is_loopback(bind)) per_address = DEFAULT_PER_ADDRESS;
    Error error;
    os_catch_stop();
    GameServer *games = game_server_create(argument_text(arguments, "games"), log_line, &error);
    if (!games) return report_error(&error);
    RelayOptions options = {bind,      (uint16_t)port,          (int)rooms, (int)per_address,
                            (int)rate, game_server_site(games), log_line};
    Relay *server = relay_create(&options, &error);
    while (server && !os_stop_asked()) relay_serve(server);
    relay_destroy(server);
    game_server_destroy(games);
    return server ? EXIT_DONE : report_error(&error);
}

const Command COMMAND_RELAY = {
    .name = "relay",
    .operands = "",
    .summary =
        "Serves games to browsers, and passes on those of players who cannot reach each other.",
    .details = "It plays no game itself, logs on stderr, and stops on SIGINT or SIGTERM.",
    .options = {OPTIONS},
    .run = relay,
};
