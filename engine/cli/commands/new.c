/* `cairn new`. */
#include "app/new_cart.h"
#include "cli/commands/commands.h"

static const Option OPTIONS[] = {
    {"from", "NAME", "Copies a cart, or a starter: there are " STARTER_NAMES ".", 0},
    {0},
};

static ExitStatus make(const Arguments *arguments) {
    const char *folder = arguments->operands[0], *model = argument_text(arguments, "from");
    Error error;
    if (!new_cart(folder, model ? model : "basic", &error)) return report_error(&error);
    report_new_cart(folder, "Play it");
    return EXIT_DONE;
}

const Command COMMAND_NEW = {
    .name = "new",
    .operands = "DIR",
    .summary = "Writes a small playable cart, with a test and editor settings.",
    .details = "It never overwrites a file.",
    .options = {OPTIONS},
    .run = make,
};
