/* `cairn host`. */
#include "cli/commands/commands.h"
#include "cli/net_options.h"
#include "cli/play.h"

static const Option OPTIONS[] = {
    {"players", "N", "How many play, this machine included: from 1 to 4, and by default 2.", 0},
    {0},
};

static ExitStatus host(const Arguments *arguments) {
    NetOptions options;
    if (!net_options_read(arguments, &options)) return EXIT_USAGE;
    options.cart = arguments->operands[0];
    return play_online(arguments, &options);
}

const Command COMMAND_HOST = {
    .name = "host",
    .operands = "CART",
    .summary = "Plays a cart online, and prints an invite and a link for the others.",
    .details = "The game starts when its players are in. The link opens in a browser.\n"
               "With --replay, the file's player 1 lines drive this machine's player.",
    .options = {OPTIONS, HOSTING_OPTIONS, PLAYER_OPTIONS, SESSION_OPTIONS},
    .run = host,
};
