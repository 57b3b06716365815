/* `cairn edit`. */
#include "app/editing.h"
#include "cli/commands/commands.h"
#include "cli/play.h"

static ExitStatus edit(const Arguments *arguments) {
    SessionOptions options;
    if (!session_options_read(arguments, &options)) return EXIT_USAGE;
    if (options.headless) return usage_error(arguments, "the editors need a window");
    Error error;
    CartSource source;
    bool found = cart_locate(arguments->operands[0], &source, &error) && window_connect(&error);
    Session *session =
        found ? editing_session_open(&options, source, arguments->operands[1], &error) : NULL;
    if (!session) return report_error(&error);
    return play(session, EDITING_GUIDE, &options);
}

const Command COMMAND_EDIT = {
    .name = "edit",
    .operands = "CART [DIR]",
    .summary = "Plays a cart with the editors beside it.",
    .details = "With DIR, the cart is first copied there, and the copy is edited. A packed or "
               "bundled cart is only ever edited as a copy.",
    .options = {SESSION_OPTIONS},
    .run = edit,
};
