/* `cairn pack`. */
#include "app/ship/ship.h"
#include "cli/commands/commands.h"

static ExitStatus pack(const Arguments *arguments) {
    const char *output = argument_text(arguments, "output");
    if (!output) return usage_error(arguments, "-o FILE.png is missing");
    Error error;
    bool ok = ship(arguments->operands[0], (Order){SHIP_CARTRIDGE}, output, &error);
    return ok ? EXIT_DONE : report_error(&error);
}

static const Option OPTIONS[] = {
    {"output", "FILE.png", "The cartridge to write. Required.", 'o'},
    {0},
};

const Command COMMAND_PACK = {
    .name = "pack",
    .operands = "CART",
    .summary = "Packs a cart into a picture of a cartridge, which Cairn can play.",
    .details = "Its label is the cart's label.png, or else a frame of the game.",
    .options = {OPTIONS},
    .run = pack,
};
