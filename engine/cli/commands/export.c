/* `cairn export`. */
#include "app/ship/shipment.h"
#include "app/ship/web_page.h"
#include "cli/commands/commands.h"
#include "formats/package.h"
#include "formats/zip.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <stdlib.h>

#define MAX_PLAYER_BYTES (32 * MIB)

static bool read_player(Buffer *program, Error *error) {
    char *path = path_helper("player");
    bool ok = file_read(path, MAX_PLAYER_BYTES, program, error) ||
              error_set(error, "%s; build or install Cairn again to have it", error->message);
    free(path);
    return ok;
}

static bool write_executable(const Shipment *shipment, const char *path, Error *error) {
    Buffer program = {0};
    AtomicFile file;
    bool ok = read_player(&program, error) && atomic_open(&file, path, error);
    if (ok) {
        package_add_to_program(&program, &shipment->archive);
        atomic_write(&file, program.data, program.size);
        atomic_make_executable(&file);
        ok = atomic_commit(&file, error);
    }
    buffer_free(&program);
    return ok;
}

static bool write_page(const Shipment *shipment, const char *path, bool zipped, Error *error) {
    Buffer player = {0}, page = {0}, zip = {0};
    bool ok = web_page_read_player(&player, error) &&
              web_page_fill(buffer_bytes(&player), shipment, &page, error);
    if (ok && zipped) zip_encode("index.html", buffer_bytes(&page), &zip);
    ok = ok && file_write(path, buffer_bytes(zipped ? &zip : &page), error);
    buffer_free(&player);
    buffer_free(&page);
    buffer_free(&zip);
    return ok;
}

static ExitStatus export_cart(const Arguments *arguments) {
    const char *output = argument_text(arguments, "output");
    bool executable = argument_flag(arguments, "exe"), zipped = argument_flag(arguments, "zip");
    if (executable == (zipped || argument_flag(arguments, "html"))) {
        return usage_error(arguments, "give one of --html, --zip and --exe");
    }
    if (!output) return usage_error(arguments, "-o FILE is missing");
    Shipment shipment;
    Error error;
    bool ok =
        shipment_prepare(&shipment, arguments->operands[0], SELECT_TO_EXPORT, output, &error) &&
        (executable ? write_executable(&shipment, output, &error)
                    : write_page(&shipment, output, zipped, &error));
    shipment_free(&shipment);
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
