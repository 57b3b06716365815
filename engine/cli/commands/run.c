/* `cairn run`, and `cairn` with no command. */
#include "app/launcher.h"
#include "app/plain.h"
#include "cli/commands/commands.h"
#include "cli/net_options.h"
#include "cli/play.h"
#include "storage/cart_cache.h"

static const Option OPTIONS[] = {
    {"watch", NULL, "With --headless: 60 frames a second, reloads, and waits out errors.", 0},
    {"profile", NULL, "Lists the costliest Lua functions on stderr at the end.", 0},
    {0},
};

static Session *open_unwatched(const SessionOptions *options, const char *argument, Error *error) {
    CartSource source;
    Cart *cart = cart_locate(argument, &source, error) ? cart_read_cached(&source, error) : NULL;
    Session *session = cart ? plain_session_open(options, &source, cart, error) : NULL;
    cart_release(cart);
    return session;
}

static ExitStatus run(const Arguments *arguments) {
    SessionOptions options;
    NetOptions net;
    if (!session_options_read(arguments, &options) || !net_options_read(arguments, &net)) {
        return EXIT_USAGE;
    }
    const char *cart = arguments->operands[0];
    if (!cart && (options.headless || options.frames >= 0 || options.save || options.record ||
                  options.replay || options.screenshot || options.gif || options.wav)) {
        return usage_error(arguments, "CART is missing");
    }
    Error error;
    Launcher *launcher = launcher_create(&options, &net);
    Session *first = options.headless && !argument_flag(arguments, "watch")
                         ? open_unwatched(&options, cart, &error)
                         : launcher_begin(launcher, cart, &error);
    if (first && !options.headless && !window_connect(&error)) {
        first->kind->close(first);
        first = NULL;
    }
    ExitStatus status =
        first ? play(first, launcher_guide(launcher), &options) : report_error(&error);
    launcher_destroy(launcher);
    return status;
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

const Command COMMAND_DEFAULT = {
    .operands = "[CART]",
    .summary = "Plays a cart, or opens the shelf of carts.",
    .options = {SESSION_OPTIONS, OPTIONS, HOSTING_OPTIONS},
    .run = run,
};
