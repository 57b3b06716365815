#include "fuzz.h"

#include "base/memory.h"
#include "console/build.h"
#include "formats/png.h"
#include "formats/png_chunks.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { LIMIT_MS = 200 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_one((Bytes){data, size});
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

unsigned fuzz_byte(Bytes *input) {
    if (input->size == 0) return 0;
    input->size--;
    return *input->data++;
}

Bytes fuzz_until(Bytes *input, char separator) {
    Bytes front = {input->data, 0};
    while (input->size > 0 && fuzz_byte(input) != (unsigned char)separator) front.size++;
    return front;
}

Buffer fuzz_mended_png(Bytes input) {
    const size_t signature = 8, field = sizeof(uint32_t); /* a chunk has 3 fields, and its data */
    Buffer file = {0};
    buffer_append(&file, input.data, input.size);
    for (size_t at = signature; png_has_signature(input) && at + 3 * field <= file.size;) {
        uint32_t size;
        memcpy(&size, file.data + at, field);
        size = __builtin_bswap32(size);
        if (size > file.size - at - 3 * field) break;
        uint32_t sum = (uint32_t)crc32_z(0, file.data + at + field, field + size);
        sum = __builtin_bswap32(sum);
        at += size + 3 * field;
        memcpy(file.data + at - field, &sum, field);
    }
    return file;
}

static char folder[] = "/tmp/cairn-fuzz-XXXXXX";

static void empty_folder(void) {
    DIR *listing = opendir(folder);
    for (struct dirent *entry; (entry = readdir(listing));) {
        unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
}

static void remove_folder(void) {
    empty_folder();
    rmdir(folder);
}

const char *fuzz_file(Bytes data) {
    static char *path;
    if (!path) {
        check(mkdtemp(folder));
        atexit(remove_folder);
        path = memory_format("%s/input", folder);
    }
    empty_folder();
    FILE *file = fopen(path, "wb");
    check(file && (data.size == 0 || fwrite(data.data, data.size, 1, file)) && fclose(file) == 0);
    return path;
}

Console *fuzz_console(void) {
    static Console *console;
    ConsoleOptions options = {
        .memory_limit = 4 * MIB, .frame_limit_ms = LIMIT_MS, .boot_limit_ms = LIMIT_MS};
    Error error;
    if (!console) console = console_create(&options, &error);
    check(console);
    return console;
}

static void add_text(CartFiles *files, const char *name, Bytes text) {
    Error error;
    check(cart_files_add(files, name, text, &error));
}

static void add_image(CartFiles *files, const char *name, int width, int height) {
    Image image = {width, height, memory_alloc(image_bytes(width, height), 1)};
    for (int i = 0; i < width * height; i++) image.pixels[i] = i % 5 ? i % 32 : TRANSPARENT;
    Palette palette = palette_default();
    Buffer png = {0};
    Picture picture = {image.width, image.height, PICTURE_COLORS_MAX, .pixels = image.pixels};
    picture_take_colors(&picture, &palette);
    picture.colors[TRANSPARENT].a = 0;
    png_encode_picture(&picture, &png);
    add_text(files, name, buffer_bytes(&png));
    buffer_free(&png);
    free(image.pixels);
}

static void add_world(CartFiles *files, bool usual) {
    char *text = memory_format(
        "<map width='%d' height='%d' tilewidth='8' tileheight='8'>"
        "<tileset tilewidth='8' tileheight='8'><image source='sprites.png'/></tileset>"
        "<layer name='low' opacity='%s' width='%d' height='1'><data>%s</data></layer>"
        "<layer name='top' width='1' height='1'><data>2684354561</data></layer>"
        "<objectgroup><object gid='1'/></objectgroup></map>",
        usual ? 3 : 1, usual ? 2 : 5, usual ? "1" : "0.6", usual ? 3 : 1, usual ? "1,0,8" : "1");
    add_text(files, "world.tmx", bytes_of(text));
    free(text);
}

static void add_assets(CartFiles *files, Assets assets) {
    add_text(files, "helper.lua", bytes_of("local n = 0 return function() n = n + 1 return n end"));
    if (assets == ASSETS_NONE) return;
    bool usual = assets == ASSETS_USUAL;
    add_image(files, "sprites.png", usual ? 32 : 9, usual ? 19 : 8);
    add_image(files, "pic.png", usual ? 3 : 70, usual ? 5 : 33);
    add_text(files, "map.csv", bytes_of(usual ? "0,1,2\n-1,7,999" : "1"));
    add_text(files, "cave.csv", bytes_of(usual ? "3" : "1,2\n3,4\n5,6"));
    add_world(files, usual);
    add_text(files, "data/stats.csv", bytes_of(usual ? "name,hp\nbat,3" : ""));
    add_text(files, "flags.txt", bytes_of(usual ? "solid: 1-2" : "0: 0"));
    add_text(files, "sounds/blip.sound", bytes_of(usual ? "step 2\nC5 E5" : "C4"));
    add_text(files, "music/tune.music",
             bytes_of(usual ? "tempo 900\npattern a C5 G5 E4\nplay a a" : "pattern b C4\nplay b"));
    if (!usual) add_text(files, "palette.hex", bytes_of("000000\nffffff"));
}

static Cart *build(CartFiles files, Bytes source, const Cart *previous) {
    add_text(&files, "main.lua", source);
    Error error;
    Cart *cart = cart_build(&files, &(CartRecipe){"fuzz", "main.lua", previous}, &error);
    if (!cart) fuzz_fail(__FILE__, __LINE__, error.message);
    return cart;
}

/* The assets are encoded and decoded only once. */
Cart *fuzz_cart(Bytes source, Assets assets) {
    static CartFiles files[ASSETS_COUNT];
    static Cart *blank[ASSETS_COUNT];
    if (!blank[assets]) {
        add_assets(&files[assets], assets);
        blank[assets] = build(cart_files_copy(&files[assets]), bytes_of(""), NULL);
    }
    return build(cart_files_copy(&files[assets]), source, blank[assets]);
}

bool fuzz_boot(Console *console, const Cart *cart, Bytes save) {
    CartInfo info = {.height = SCREEN_HEIGHT_DEFAULT, .players = MAX_PLAYERS};
    return console_boot(console, cart, &info, &(Start){.seed = 1, .save = save});
}

static int collect(lua_State *L) {
    script_collect(L);
    return 0;
}

bool fuzz_step(Console *console, StepSound sound) {
    return console_step(console, &(FrameInput){0}, sound) &&
           console_call(console, collect, NULL, LIMIT_MS);
}

void fuzz_art(CartFiles files, const char *source) {
    add_image(&files, "tiles.png", 28, 19);
    Cart *cart = build(files, bytes_of(source), NULL);
    Console *console = fuzz_console();
    bool readable = cart->files.problems.size == 0;
    if (readable && fuzz_boot(console, cart, (Bytes){0}) && fuzz_step(console, STEP_UNHEARD))
        fuzz_step(console, STEP_UNHEARD);
    cart_release(cart);
}

void fuzz_layered_map(CartFiles files) {
    fuzz_art(files, "local function try(name)\n"
                    "  map(-3, 2, name) mapObjects(name) mapInfo(name)\n"
                    "  textureLine(name, 0, 0, 127, 9, -70, 0, 190, 90)\n"
                    "  mapMove(1, 1, 5, 5, 99, 99, nil, name) mapRay(-9, 0, 99, 80, nil, name)\n"
                    "  pcall(mapGrid, 'solid', name)\n"
                    "  local n = getTile(1, 1, name) or 2\n"
                    "  drawTile(n, 0, 0, name, true) tileProperties(n, name)\n"
                    "  pcall(setTile, 0, 0, n + 5, name, false, true, true)\n"
                    "end\n"
                    "function draw()\n"
                    "  local levels = mapLevels()\n"
                    "  for i = 1, math.max(#levels, 1) do\n"
                    "    local name = levels[i] and 'map:' .. levels[i] or 'map'\n"
                    "    try(name)\n"
                    "    for _, layer in ipairs(mapLayers(name)) do try(name .. ':' .. layer) end\n"
                    "  end\n"
                    "end\n");
}
