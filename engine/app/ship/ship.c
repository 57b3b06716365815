#include "app/ship/ship.h"

#include "app/ship/executable.h"
#include "app/ship/label.h"
#include "app/ship/web_page.h"
#include "formats/cartridge.h"
#include "formats/package.h"
#include "formats/png.h"
#include "formats/zip.h"
#include "os/terminal.h"
#include "storage/atomic.h"

#include <stdlib.h>

static bool has_editors(ShipForm form) {
    return form == SHIP_WORKBENCH || form == SHIP_ZIPPED_WORKBENCH;
}

bool ship_is_page(ShipForm form) {
    return form == SHIP_PAGE || form == SHIP_ZIPPED_PAGE || has_editors(form);
}

static WebPage page_for(Order order, const CartFiles *files) {
    if (has_editors(order.form)) return WEB_CONSOLE;
    return order.relay ? WEB_ONLINE_PLAYER : web_page_to_play(files);
}

static bool write_page(ShipForm form, const Shipment *shipment, const char *path, Error *error) {
    bool zipped = form == SHIP_ZIPPED_PAGE || form == SHIP_ZIPPED_WORKBENCH;
    WebPage model = page_for((Order){form, shipment->relay}, &shipment->archive.files);
    Buffer player = {0}, page = {0}, zip = {0};
    bool ok = web_page_read(model, &player, error) &&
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
        label = label_from_screen(&shipment->picture);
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

bool ship_lacks_player(Order order, Error *error) {
    if (order.form == SHIP_CARTRIDGE) return false;
    if (ship_is_page(order.form)) return !web_page_find(page_for(order, &(CartFiles){0}), error);
    return !executable_find_player(order.form == SHIP_WINDOWS, order.relay, error);
}

static bool write_as(ShipForm form, Shipment *shipment, const char *path, Error *error) {
    if (form == SHIP_CARTRIDGE) return write_cartridge(shipment, path, error);
    if (ship_is_page(form)) return write_page(form, shipment, path, error);
    return executable_write(shipment, form == SHIP_WINDOWS, path, error);
}

bool ship_with_remarks(const char *cart, Order order, const char *output, Buffer *remarks,
                       Error *error) {
    Shipment shipment;
    Selection selection =
        order.form == SHIP_CARTRIDGE || has_editors(order.form) ? SELECT_TO_PACK : SELECT_TO_EXPORT;
    bool ok = shipment_prepare(&shipment, cart, selection, output, remarks, error);
    shipment.relay = order.relay;
    ok = ok && write_as(order.form, &shipment, output, error);
    shipment_free(&shipment);
    return ok;
}

bool ship(const char *cart, Order order, const char *output, Error *error) {
    Buffer remarks = {0};
    bool ok = ship_with_remarks(cart, order, output, &remarks, error);
    terminal_write(stderr, buffer_bytes(&remarks));
    buffer_free(&remarks);
    return ok;
}
