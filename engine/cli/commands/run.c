/* `cairn run`, and `cairn` with no command. */
#include "app/play.h"
#include "app/project.h"
#include "app/session.h"
#include "cli/commands/commands.h"
#include "host/headless/headless.h"

static const Option OPTIONS[] = {
    {"watch", NULL, "With --headless: 60 frames a second, reloads, and waits out errors.", 0},
    {"profile", NULL, "Lists the costliest Lua functions on stderr at the end.", 0},
    {0},
};

static bool tick_watched(void *user) {
    Project *project = user;
    Game *game = project->session.game;
    workbench_poll(project->workbench);
    workbench_tick(project->workbench, &(FrameInput){0});
    game_picture(game); /* as a window would, so that an error in drawFor shows */
    bool hopeless = game->state == GAME_FAILED && !project->watcher;
    return game->state != GAME_DONE && !hopeless && !project->session.output_failed;
}

static ExitStatus run_headless(const SessionOptions *options, const char *cart, bool watched) {
    Project project;
    Error error;
    if (!project_open(&project, options, cart, watched, &error)) return report_error(&error);
    project_start(&project);
    if (watched) {
        headless_run(tick_watched, &project, true);
    } else {
        session_play_headless(&project.session);
    }
    ExitStatus status = project_close(&project);
    headless_pass_on_signal();
    return status;
}

static ExitStatus run(const Arguments *arguments) {
    SessionOptions options;
    NetGameOptions online;
    if (!session_options_read(arguments, &options) || !net_game_options_read(arguments, &online)) {
        return EXIT_USAGE;
    }
    const char *cart = arguments->operands[0];
    if (!options.headless) return play_in_window(&options, &online, cart);
    return run_headless(&options, cart, argument_flag(arguments, "watch"));
}

const Command COMMAND_RUN = {
    .name = "run",
    .operands = "CART",
    .summary = "Plays a cart. A folder or .lua file reloads when it is saved.",
    .details = "Without --frames, a headless run ends at quit() or with its replay.\n"
               "--bind, --port, --relay and --address are for games hosted from the menu.",
    .options = {SESSION_OPTIONS, OPTIONS, HOSTING_OPTIONS},
    .run = run,
};

static ExitStatus open_shelf(const Arguments *arguments) {
    SessionOptions options;
    NetGameOptions online;
    if (!session_options_read(arguments, &options) || !net_game_options_read(arguments, &online)) {
        return EXIT_USAGE;
    }
    if (arguments->operands[0]) return run(arguments);
    if (options.headless || options.frames >= 0 || options.save || options.record ||
        options.replay || options.screenshot || options.gif || options.wav) {
        return usage_error(arguments, "CART is missing");
    }
    return play_in_window(&options, &online, NULL);
}

const Command COMMAND_DEFAULT = {
    .operands = "[CART]",
    .summary = "Plays a cart, or opens the shelf of carts.",
    .options = {SESSION_OPTIONS, OPTIONS, HOSTING_OPTIONS},
    .run = open_shelf,
};
