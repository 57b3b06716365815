#include "app/ship/ship.h"

#include "app/ship/label.h"
#include "app/ship/web_page.h"
#include "formats/cartridge.h"
#include "formats/package.h"
#include "formats/png.h"
#include "formats/zip.h"
#include "storage/atomic.h"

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

static bool write_cartridge(const Shipment *shipment, const char *path, Error *error) {
    const CartFile *given = cart_files_find(&shipment->archive.files, "label.png");
    Picture label;
    if (!given) {
        label = label_from_screen(&shipment->picture, &shipment->cart->palette);
    } else if (!png_decode(buffer_bytes(&given->data), &label, error)) {
        return error_set(error, "%s: %s", given->name, error->message);
    }
    Buffer file = {0};
    cartridge_encode(&label, shipment->info.title, shipment->info.author, &file);
    package_add_to_png(&file, &shipment->archive);
    bool ok = file_write(path, buffer_bytes(&file), error);
    buffer_free(&file);
    free(label.pixels);
    return ok;
}

bool ship(const char *cart, ShipForm form, const char *output, Error *error) {
    Shipment shipment;
    Selection selection = form == SHIP_CARTRIDGE ? SELECT_TO_PACK : SELECT_TO_EXPORT;
    bool ok = shipment_prepare(&shipment, cart, selection, output, error) &&
              (form == SHIP_CARTRIDGE ? write_cartridge(&shipment, output, error)
               : form == SHIP_EXECUTABLE
                   ? write_executable(&shipment, output, error)
                   : write_page(&shipment, output, form == SHIP_ZIPPED_PAGE, error));
    shipment_free(&shipment);
    return ok;
}
