#include "shell/shelf/catalog.h"

#include "base/memory.h"
#include "console/build.h"
#include "formats/cartridge.h"
#include "formats/package.h"
#include "formats/png_chunks.h"
#include "formats/save_data.h"
#include "storage/atomic.h"
#include "storage/own_carts.h"
#include "storage/save_file.h"
#include "storage/save_place.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LOOK_FRAME_LIMIT_MS = 100,
    LOOK_BOOT_LIMIT_MS = 500,
    LABEL_FRAME = 2 * FRAME_RATE, /* by when a title screen has settled */
    LABEL_BUDGET_MS = 60,
    LABEL_SAMPLES = 3, /* each way, for each of a label's pixels */
};

static const Start LOOK_START = {.seed = 1, .player_count = 1};

int catalog_index_of(const Catalog *catalog, const char *path) {
    for (int i = 0; i < catalog->count; i++) {
        if (strcmp(catalog->entries[i].source.path, path) == 0) return i;
    }
    return -1;
}

/* By its first bytes, so that a folder of photographs is not read through. */
static bool is_cartridge_shaped(const char *path) {
    uint8_t start[PNG_HEAD_BYTES];
    return png_has_size(file_read_start(path, start, sizeof start), CARTRIDGE_WIDTH,
                        CARTRIDGE_HEIGHT);
}

/* Most pictures are not cartridges, and most Lua files are not games. */
static bool is_game(const CartSource *source) {
    if (source->kind == SOURCE_FOLDER) return true;
    bool packed = source->kind == SOURCE_PACKED;
    if (packed && !is_cartridge_shaped(source->path)) return false;
    Buffer file = {0};
    Error error;
    bool read = file_read(source->path, MAX_PACKED_FILE_BYTES, &file, &error);
    Bytes bytes = buffer_bytes(&file);
    bool game = packed ? package_is_in(bytes)
                       : bytes_find(bytes, "function draw") || bytes_find(bytes, "function update");
    buffer_free(&file);
    return read && game;
}

/* A cart that can be reached in two ways is listed by the first. */
static void add(Catalog *catalog, const char *argument, const char *name, const char *place) {
    CartSource source;
    Error error;
    if (catalog->has_more || !cart_locate(argument, &source, &error) || !is_game(&source) ||
        catalog_index_of(catalog, source.path) >= 0) {
        return;
    }
    catalog->has_more = catalog->count == CATALOG_MAX;
    if (catalog->has_more) return;
    catalog->entries =
        memory_resize(catalog->entries, (size_t)catalog->count + 1, sizeof(CatalogEntry));
    catalog->entries[catalog->count++] = (CatalogEntry){
        .argument = memory_copy_text(argument),
        .name = memory_copy_text(name ? name : path_leaf(source.path)),
        .place = place ? memory_copy_text(place) : NULL,
        .source = source,
    };
}

/* `shown_as` is what the user calls the folder, or NULL if its carts are the bundled ones. */
static void add_folder(Catalog *catalog, const char *folder, const char *shown_as) {
    CartSource source;
    Error error;
    bool is_cart = cart_locate(folder, &source, &error);
    if (is_cart) add(catalog, folder, NULL, shown_as);
    Names names;
    path_list(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (name[0] == '.' || (is_cart && text_ends_with(name, ".lua"))) continue;
        char *path = memory_format("%s/%s", folder, name);
        char *place = shown_as ? memory_format("%s/%s", shown_as, name) : NULL;
        add(catalog, path, name, place);
        free(place);
        free(path);
    }
    names_free(&names);
}

Catalog catalog_find(void) {
    Catalog catalog = {0};
    char *bundled = path_shared("carts"), *own = own_carts_folder(&(Error){0});
    add_folder(&catalog, bundled, NULL);
    if (own) add_folder(&catalog, own, OWN_CARTS);
    add_folder(&catalog, ".", ".");
    free(own);
    free(bundled);
    return catalog;
}

void catalog_free(Catalog *catalog) {
    for (CatalogEntry *entry = catalog->entries; catalog->count-- > 0; entry++) {
        free(entry->argument);
        free(entry->name);
        free(entry->place);
        free(entry->problem);
        free(entry->label.pixels);
    }
    free(catalog->entries);
    *catalog = (Catalog){0};
}

Console *catalog_console(Error *error) {
    ConsoleOptions options = {.frame_limit_ms = LOOK_FRAME_LIMIT_MS,
                              .boot_limit_ms = LOOK_BOOT_LIMIT_MS};
    return console_create(&options, error);
}

/* The mean colour of the part of `image` that a label's pixel stands for. The label shows the
 * largest square in the image's middle. */
static Rgb label_color(const Image *image, const Palette *palette, int x, int y) {
    enum { STEPS = LABEL_SIDE * LABEL_SAMPLES, SAMPLES = LABEL_SAMPLES * LABEL_SAMPLES };
    int side = int_min(image->width, image->height), r = 0, g = 0, b = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int across = x * LABEL_SAMPLES + i % LABEL_SAMPLES,
            down = y * LABEL_SAMPLES + i / LABEL_SAMPLES;
        Rgb color =
            palette->colors[*image_at(*image, (image->width - side) / 2 + across * side / STEPS,
                                      (image->height - side) / 2 + down * side / STEPS)];
        r += color.r;
        g += color.g;
        b += color.b;
    }
    return (Rgb){(uint8_t)(r / SAMPLES), (uint8_t)(g / SAMPLES), (uint8_t)(b / SAMPLES)};
}

static void make_label(CatalogEntry *entry, const Image *image, const Palette *palette) {
    entry->palette = *palette;
    entry->label =
        (Image){LABEL_SIDE, LABEL_SIDE, memory_alloc(1, image_bytes(LABEL_SIDE, LABEL_SIDE))};
    for (int y = 0; y < LABEL_SIDE; y++) {
        for (int x = 0; x < LABEL_SIDE; x++) {
            *image_at(entry->label, x, y) =
                palette_nearest(palette, label_color(image, palette, x, y));
        }
    }
}

static void label_from_frame(CatalogEntry *entry, Console *console) {
    uint64_t deadline = os_cpu_time() + LABEL_BUDGET_MS * NS_PER_MS;
    for (int frame = 0; frame < LABEL_FRAME && !console_output(console)->quit; frame++) {
        if (!console_step(console, &(FrameInput){0}, STEP_UNHEARD)) return;
        if (os_cpu_time() > deadline) break;
    }
    const Shot *picture = console_picture(console, 0);
    if (!picture) return;
    Shot flat = {0};
    shot_flatten(&flat, picture);
    make_label(entry, &flat.image, &flat.palette);
    shot_free(&flat);
}

static Cart *read_with_label(const CatalogEntry *entry, Error *error) {
    Archive archive;
    bool read = cart_read_archive(&entry->source, SELECT_TO_PACK, &archive, error);
    return read ? cart_from_archive(&archive, NULL, error) : NULL;
}

/* A save may hold anything at all, so only a string in the right place counts. */
static void read_summary(CatalogEntry *entry) {
    char *path = save_place_find(&entry->source, entry->info.id, entry->info.has_id);
    Buffer save = {0};
    if (path && save_file_peek(path, &save)) {
        Bytes tokens = save_data_tokens(buffer_bytes(&save));
        SaveToken summary;
        if (save_data_enter(&tokens, "progress") && save_data_enter(&tokens, "summary") &&
            save_data_take(&tokens, &summary) && summary.tag == SAVE_STRING) {
            utf8_to_line(summary.string, SUMMARY_MAX, entry->summary);
        }
    }
    buffer_free(&save);
    free(path);
}

void catalog_examine(CatalogEntry *entry, Console *console) {
    entry->examined = true;
    Error error;
    Fault fault;
    Cart *cart = read_with_label(entry, &error);
    if (!cart) {
        snprintf(entry->info.title, sizeof entry->info.title, "%s", entry->name);
        entry->problem = memory_copy_text(error.message);
        return;
    }
    const CartImage *label = cart_image(cart, "label");
    if (label) make_label(entry, &label->image, &cart->palette);
    bool has_info = cart_info_read(cart, &entry->info, &fault);
    if (has_info) read_summary(entry);
    if (!has_info) {
        entry->problem = memory_copy_text(fault.message);
    } else if (!console_boot(console, cart, &entry->info, &LOOK_START)) {
        entry->problem = memory_copy_text(console_fault(console)->message);
    } else if (!label) {
        label_from_frame(entry, console);
    }
    cart_release(cart);
}

bool catalog_boot(const CatalogEntry *entry, Console *console) {
    Error error;
    Cart *cart = entry->problem ? NULL : cart_read(&entry->source, NULL, &error);
    bool booted = cart && console_boot(console, cart, &entry->info, &LOOK_START);
    cart_release(cart);
    return booted;
}
