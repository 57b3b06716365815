#include "cli/net_options.h"

#include "app/launcher.h"
#include "app/online.h"
#include "cli/play.h"

enum { MAX_WAIT_SECONDS = 3600 };

const Option HOSTING_OPTIONS[] = {
    {"bind", "ADDR", "The address to host on; by default all of this machine's.", 0},
    {"port", "N", "The UDP and TCP port to host on: by default 7460, and 0 picks a free one.", 0},
    {"relay", "ADDR", "Hosts through a relay: its ADDR:PORT, or its https:// address.", 0},
    {"public", "NAME", "With --relay: lists the game there under that name, for anyone.", 0},
    {"address", "ADDR", "What the invite says: the name or number, and port, that guests reach.",
     0},
    {0},
};

const Option PLAYER_OPTIONS[] = {
    {"name", "NAME", "What the others see you as; by default the name that you last gave.", 0},
    {"wait", "N", "Seconds to wait for a peer that has dropped: by default 600, or 60 headless.",
     0},
    {0},
};

static bool read_line(const Arguments *arguments, const char *name, int most, const char **text) {
    *text = argument_text(arguments, name);
    int length = *text ? utf8_length(text_trim(bytes_of(*text))) : 1;
    if (length >= 1 && length <= most) return true;
    usage_error(arguments, "--%s takes from 1 to %d characters", name, most);
    return false;
}

bool place_option_read(const Arguments *arguments, const char *name, const char **text) {
    Place place;
    Error error;
    *text = argument_text(arguments, name);
    if (!*text || place_parse(bytes_of(*text), DEFAULT_PORT, &place, &error)) return true;
    usage_error(arguments, "--%s '%s': %s", name, *text, error.message);
    return false;
}

bool bind_option_read(const Arguments *arguments, const char **text) {
    Place place;
    if (!place_option_read(arguments, "bind", text)) return false;
    if (!*text || (place_parse(bytes_of(*text), 0, &place, &(Error){0}) && !place.port))
        return true;
    usage_error(arguments, "--bind takes no port: give that with --port");
    return false;
}

bool net_options_read(const Arguments *arguments, NetOptions *options) {
    int64_t players = 0, wait = 0, port = -1;
    *options = (NetOptions){.spectator = argument_flag(arguments, "spectate")};
    if (!argument_integer(arguments, "players", 1, MAX_PLAYERS, &players) ||
        !argument_integer(arguments, "wait", 1, MAX_WAIT_SECONDS, &wait) ||
        !argument_integer(arguments, "port", 0, UINT16_MAX, &port) ||
        !bind_option_read(arguments, &options->bind) ||
        !read_line(arguments, "name", NAME_MAX_CHARACTERS, &options->name) ||
        !read_line(arguments, "public", LISTED_CHARACTERS, &options->listed_as) ||
        !place_option_read(arguments, "relay", &options->relay) ||
        !place_option_read(arguments, "address", &options->address)) {
        return false;
    }
    if (options->listed_as && !options->relay) {
        usage_error(arguments, "--public goes with --relay, which keeps the list");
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
