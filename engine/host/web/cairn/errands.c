/* What the command line does for a cart, done at the page's request. */
#include "host/web/cairn/cairn.h"

#include "app/import/import.h"
#include "app/new_cart.h"
#include "base/memory.h"
#include "formats/cartridge.h"
#include "formats/package.h"
#include "formats/png_chunks.h"
#include "storage/folder.h"
#include "storage/own_carts.h"

#include <stdlib.h>

static void answer(bool done, Bytes result, const Error *error) {
    web_tell(done ? "done" : "refused", done ? result : bytes_of(error->message));
}

/* Frees `text`, which is NULL for a failure. */
static void answer_with(char *text, const Error *error) {
    answer(text, bytes_of(text ? text : ""), error);
    free(text);
}

void web_claim(const char *name) {
    Error error;
    answer_with(own_carts_claim(name, &error), &error);
}

void web_free_name(const char *wish) {
    answer_with(own_carts_free_name(wish), NULL);
}

void web_new_cart(const char *folder, const char *model) {
    Error error;
    answer(new_cart(folder, model, &error), (Bytes){0}, &error);
}

/* A stranger chooses the name, so it must not lead out of `parent`. */
static char *write_archive(Archive *archive, const char *parent, Error *error) {
    bool plain = cart_name_check(archive->name, error) && !strchr(archive->name, '/');
    char *folder = memory_format("%s/%s", parent, plain ? archive->name : "game");
    bool written =
        archive_name_main(archive, error) && folder_write(folder, &archive->files, error);
    cart_files_free(&archive->files);
    if (!written) free(folder);
    return written ? folder : NULL;
}

/* A PNG with no cart in it. One of a cartridge's size does not count, so that the user is told why
 * it cannot be opened. */
static bool is_mere_picture(Bytes file) {
    return png_has_signature(file) && !package_is_in(file) &&
           !png_has_size(file, CARTRIDGE_WIDTH, CARTRIDGE_HEIGHT);
}

void web_unpack(const uint8_t *data, size_t size, const char *parent) {
    Bytes file = {data, size};
    if (is_mere_picture(file)) {
        answer(true, (Bytes){0}, NULL);
        return;
    }
    Error error;
    Archive archive;
    bool read =
        (png_has_signature(file) ? package_from_png : package_decode)(file, &archive, &error);
    answer_with(read ? write_archive(&archive, parent, &error) : NULL, &error);
}

void web_import(const char *name, const uint8_t *file, size_t size, const char *folder) {
    Error error;
    CartFiles files = {0};
    Buffer remarks = {0};
    bool made = import_pico8(name, (Bytes){file, size}, &files, &remarks, &error) &&
                new_cart_write(folder, &files, &error);
    answer(made, buffer_bytes(&remarks), &error);
    cart_files_free(&files);
    buffer_free(&remarks);
}

void web_package(const char *cart) {
    Error error;
    CartSource source;
    Archive archive = {0};
    Buffer package = {0};
    bool read = cart_locate(cart, &source, &error) &&
                cart_read_archive(&source, SELECT_TO_EXPORT, &archive, &error);
    if (read) package_encode(&archive, &package);
    answer(read, buffer_bytes(&package), &error);
    cart_files_free(&archive.files);
    buffer_free(&package);
}

void web_ship(const char *cart, ShipForm form, const char *output) {
    Error error;
    Buffer remarks = {0};
    bool shipped = ship_with_remarks(cart, (Order){form}, output, &remarks, &error);
    if (!shipped) buffer_format(&remarks, "%s", error.message);
    web_tell(shipped ? "done" : "refused", buffer_bytes(&remarks));
    buffer_free(&remarks);
}
