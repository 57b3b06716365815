/* `cairn export`. */
#include "app/ship/ship.h"
#include "cli/commands/commands.h"

static ExitStatus export_cart(const Arguments *arguments) {
    const char *output = argument_text(arguments, "output");
    bool executable = argument_flag(arguments, "exe"), zipped = argument_flag(arguments, "zip");
    if (executable == (zipped || argument_flag(arguments, "html"))) {
        return usage_error(arguments, "give one of --html, --zip and --exe");
    }
    if (!output) return usage_error(arguments, "-o FILE is missing");
    Error error;
    ShipForm form = executable ? SHIP_EXECUTABLE : zipped ? SHIP_ZIPPED_PAGE : SHIP_PAGE;
    bool ok = ship(arguments->operands[0], form, output, &error);
    return ok ? EXIT_DONE : report_error(&error);
}

static const Option OPTIONS[] = {
    {"html", NULL, "A web page that plays with no server or network.", 0},
    {"zip", NULL, "That page as index.html in a zip, as itch.io takes it.", 0},
    {"exe", NULL, "An executable that needs only SDL2 and the C library.", 0},
    {"output", "FILE", "The file to write. Required.", 'o'},
    {0},
};

const Command COMMAND_EXPORT = {
    .name = "export",
    .operands = "CART",
    .summary = "Makes one file that plays a cart without Cairn.",
    .options = {OPTIONS},
    .run = export_cart,
};
