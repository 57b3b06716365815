/* `cairn export`. */
#include "app/ship/ship.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/net_options.h"
#include "storage/install_paths.h"
#include "storage/paths.h"

#include <stdlib.h>

/* False, once it has said why, if the options do not name one form. */
static bool read_form(const Arguments *arguments, ShipForm *form) {
    const char *target = argument_text(arguments, "target");
    bool executable = argument_flag(arguments, "exe"), zipped = argument_flag(arguments, "zip");
    bool workbench = argument_flag(arguments, "workbench");
    if (executable && workbench) {
        usage_error(arguments, "--workbench makes a page, so it does not go with --exe");
    } else if (executable == (zipped || workbench || argument_flag(arguments, "html"))) {
        usage_error(arguments, "give one of --html, --zip and --exe");
    } else if (!target && workbench) {
        *form = zipped ? SHIP_ZIPPED_WORKBENCH : SHIP_WORKBENCH;
        return true;
    } else if (!target) {
        *form = executable ? SHIP_EXECUTABLE : zipped ? SHIP_ZIPPED_PAGE : SHIP_PAGE;
        return true;
    } else if (!executable) {
        usage_error(arguments, "--target goes with --exe: a page plays on any system");
    } else if (text_is_word(bytes_of(target), "windows") ||
               text_is_word(bytes_of(target), "linux")) {
        *form = text_is_word(bytes_of(target), "linux") ? SHIP_LINUX : SHIP_WINDOWS;
        return true;
    } else {
        usage_error(arguments, "--target takes windows or linux, not '%s'; for others, use --html",
                    target);
    }
    return false;
}

/* Only a build folder has the script. If that fails, the export says what is missing. */
static void build_web_player(void) {
    char *link = path_shared("build-web"), *script = os_real_path(link);
    if (script && !OS_IS_WINDOWS) {
        fprintf(stderr, "Building the web player with %s. This is done once.\n", script);
        os_run_script(script);
    }
    free(script);
    free(link);
}

/* Windows runs a file only if it has the ending, so a name with none is given it. */
static char *output_name(const char *given, ShipForm form) {
    const char *leaf = path_leaf(given);
    OsKind kind = os_link_status(given).kind;
    bool stream = kind == OS_LINK || kind == OS_PIPE || kind == OS_DEVICE; /* as /dev/stdout is */
    bool bare = form == SHIP_WINDOWS && *leaf && !strchr(leaf, '.') && !stream;
    return memory_format(bare ? "%s.exe" : "%s", given);
}

static void advise(const char *given, const char *output, Order order) {
    if (strcmp(given, output) != 0) fprintf(stderr, "Wrote %s.\n", output);
    Place relay;
    if (order.relay && ship_is_page(order.form) &&
        place_parse(bytes_of(order.relay), DEFAULT_PORT, &relay, &(Error){0}) &&
        relay.reach != REACH_SECURELY) {
        fputs("warning: on an https site, such as itch.io, a page can only reach an https relay\n",
              stderr);
    }
    if (order.form != SHIP_LINUX) return;
    if (text_ends_with(output, ".exe")) {
        fprintf(stderr, "warning: %s is for Linux. For Windows, add --target windows.\n", output);
    }
    if (PLAYER_NEEDS_SDL) {
        fprintf(stderr,
                "note: the game needs %s to be installed. For games that do not, run "
                "tools/build-player in Cairn's source folder, or use a package of Cairn.\n",
                order.relay ? "SDL2, ENet, libsodium and libwebsockets" : "SDL2");
    }
}

static ExitStatus export_cart(const Arguments *arguments) {
    const char *given = argument_text(arguments, "output");
    Order order;
    if (!read_form(arguments, &order.form) || !place_option_read(arguments, "relay", &order.relay))
        return EXIT_USAGE;
    if (!given) return usage_error(arguments, "-o FILE is missing");
    Error error;
    if (ship_is_page(order.form) && ship_lacks_player(order, &error)) build_web_player();
    char *output = output_name(given, order.form);
    bool ok = ship(arguments->operands[0], order, output, &error);
    if (ok) advise(given, output, order);
    free(output);
    return ok ? EXIT_DONE : report_error(&error);
}

static const Option OPTIONS[] = {
    {"html", NULL, "A web page that plays with no server or network.", 0},
    {"zip", NULL, "That page as index.html in a zip, as itch.io takes it.", 0},
    {"workbench", NULL, "A page that also has the editors, and \"Edit this game\" in its menu.", 0},
    {"exe", NULL, "An executable, with the cart's icon.png or label as its icon.", 0},
    {"target", "SYSTEM", "With --exe: windows or linux. By default, this system.", 0},
    {"relay", "URL", "Lets the game's menu host and join online games, through that relay.", 0},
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
