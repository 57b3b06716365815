/* `cairn join`. */
#include "cli/commands/commands.h"
#include "cli/net_options.h"
#include "cli/play.h"

static const Option OPTIONS[] = {
    {"spectate", NULL, "Only watches, even if a seat is free.", 0},
    {0},
};

static ExitStatus join(const Arguments *arguments) {
    NetOptions options;
    if (!net_options_read(arguments, &options)) return EXIT_USAGE;
    options.invite = arguments->operands[0];
    Invite invite;
    Error error;
    if (!invite_parse(options.invite, &invite, &error)) {
        return usage_error(arguments, "'%s' is no invite: %s", options.invite, error.message);
    }
    return play_online(arguments, &options);
}

const Command COMMAND_JOIN = {
    .name = "join",
    .operands = "INVITE",
    .summary = "Joins an online game, as a player if a seat is free and else to watch.",
    .details =
        "INVITE may be a link.\n"
        "The cart, the seed and the save come from the host, so --seed and --save do nothing.\n"
        "With --replay, the file's player 1 lines drive this machine's player.",
    .options = {OPTIONS, PLAYER_OPTIONS, SESSION_OPTIONS},
    .run = join,
};
