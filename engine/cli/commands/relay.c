/* `cairn relay`. */
#include "online/net/relay.h"
#include "base/limits.h"
#include "cli/commands/commands.h"
#include "online/net/endpoint.h"

#include <string.h>
#include <time.h>

enum { DEFAULT_ROOMS = 256, DEFAULT_PER_ADDRESS = 64, DEFAULT_RATE = 600, MAX_RATE = 100000 };

static const Option OPTIONS[] = {
    {"bind", "ADDR", "The address to listen on; by default all of this machine's.", 0},
    {"port", "N", "The UDP port: by default 7460, and 0 picks a free one.", 0},
    {"rooms", "N", "The most games at once; by default 256.", 0},
    {"rate", "N", "Packets a second between a host and a guest, each way; by default 600.", 0},
    {"per-address", "N",
     "The most connections from one address; by default 64, or any on loopback.", 0},
    {0},
};

static void log_line(const char *line) {
    char stamp[sizeof "2026-01-01T12:00:00Z"];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    fprintf(stderr, "%s %s\n", stamp, line);
}

static ExitStatus relay(const Arguments *arguments) {
    int64_t port = DEFAULT_PORT, rooms = DEFAULT_ROOMS, rate = DEFAULT_RATE, per_address = 0;
    if (!argument_integer(arguments, "port", 0, UINT16_MAX, &port) ||
        !argument_integer(arguments, "rooms", 1, RELAY_MAX_ROOMS, &rooms) ||
        !argument_integer(arguments, "rate", FRAME_RATE, MAX_RATE, &rate) ||
        !argument_integer(arguments, "per-address", 1, MAX_CONNECTIONS, &per_address)) {
        return EXIT_USAGE;
    }
    Error error;
    Place place = {"0.0.0.0", 0};
    const char *bind = argument_text(arguments, "bind");
    if (bind && (strchr(bind, ':') || !place_parse(bytes_of(bind), 0, &place, &error))) {
        return usage_error(arguments, "--bind takes a name or an IPv4 number, not '%s'", bind);
    }
    place.port = (uint16_t)port;
    RelayOptions options = {.rooms = (int)rooms, .rate = (int)rate, .log = log_line};
    if (!place_resolve(&place, &options.address, &error)) return report_error(&error);
    if (!per_address && !address_is_loopback(options.address)) per_address = DEFAULT_PER_ADDRESS;
    options.per_address = (int)per_address;

    Relay *server = relay_create(&options, &error);
    if (!server) return report_error(&error);
    for (os_catch_stop(); !os_stop_asked();) relay_serve(server);
    relay_destroy(server);
    return EXIT_DONE;
}

const Command COMMAND_RELAY = {
    .name = "relay",
    .operands = "",
    .summary = "Passes on online games for players who cannot reach each other.",
    .details = "It runs no cart, logs on stderr, and stops on SIGINT or SIGTERM.",
    .options = {OPTIONS},
    .run = relay,
};
