#include "cli/net_options.h"

#include "app/launcher.h"
#include "app/online.h"
#include "cli/play.h"
#include "online/online.h"

#include <string.h>

enum { MAX_WAIT_SECONDS = 3600 };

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

bool net_options_read(const Arguments *arguments, NetOptions *options) {
    int64_t players = 0, wait = REJOIN_SECONDS, port = -1;
    *options = (NetOptions){.spectator = argument_flag(arguments, "spectate")};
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

ExitStatus play_online(const Arguments *arguments, const NetOptions *net) {
    SessionOptions options;
    if (!session_options_read(arguments, &options)) return EXIT_USAGE;
    Error error;
    if (!options.headless && !window_connect(&error)) return report_error(&error);
    Launcher *launcher = launcher_create(&options, net);
    Session *first = online_session_open(&options, net, true, &error);
    ExitStatus status =
        first ? play(first, launcher_guide(launcher), &options) : report_error(&error);
    launcher_destroy(launcher);
    return status;
}
