/* `cairn pack`, and the label that it makes for a cart that has none. */
#include "app/ship/shipment.h"
#include "base/memory.h"
#include "cli/commands/commands.h"
#include "formats/cartridge.h"
#include "formats/package.h"
#include "formats/png.h"
#include "storage/atomic.h"

#include <stdlib.h>

/* How many pixels of a row differ from the one to their left. */
static int row_detail(const Image *screen, int y) {
    const uint8_t *row = &screen->pixels[y * screen->width];
    int detail = 0;
    for (int x = 1; x < screen->width; x++) detail += row[x] != row[x - 1];
    return detail;
}

/* The top of the run of `rows` rows that has the most in it. */
static int busiest_top(const Image *screen, int rows) {
    int best = 0, gain = 0, best_gain = 0;
    for (int top = 1; top + rows <= screen->height; top++) {
        gain += row_detail(screen, top + rows - 1) - row_detail(screen, top - 1);
        if (gain > best_gain) {
            best = top;
            best_gain = gain;
        }
    }
    return best;
}

static Picture label_from_screen(const Image *screen, const Palette *palette) {
    int width = screen->width, height = int_min(screen->height, CARTRIDGE_LABEL_SIDE);
    Picture label = {width, height, .color_count = PICTURE_COLORS_MAX};
    picture_take_colors(&label, palette);
    label.pixels = memory_copy(&screen->pixels[busiest_top(screen, height) * width],
                               (size_t)width * (size_t)height);
    return label;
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

static ExitStatus pack(const Arguments *arguments) {
    const char *output = argument_text(arguments, "output");
    if (!output) return usage_error(arguments, "-o FILE.png is missing");
    Shipment shipment;
    Error error;
    bool ok = shipment_prepare(&shipment, arguments->operands[0], SELECT_TO_PACK, output, &error) &&
              write_cartridge(&shipment, output, &error);
    shipment_free(&shipment);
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
