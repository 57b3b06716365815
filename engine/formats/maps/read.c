#include "formats/maps/internal.h"

#include "base/file_name.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/cart_names.h"
#include "formats/fields.h"

#include <stdlib.h>

void reader_fail(Reader *reader, const char *format, ...) {
    Error *error = reader->error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, format, arguments);
    va_end(arguments);
    if (reader->layer)
        error_set(error, "layer %s: %s", field_quote(bytes_of(reader->layer)).text, error->message);
    error_set(error, "%s: %s", reader->file, error->message);
    longjmp(reader->escape, 1);
}

void reader_check_limit(Reader *reader, int64_t count, int limit, const char *what) {
    if (count > limit) reader_fail(reader, "it is over the limit of %d %s", limit, what);
}

static void check_room(Reader *reader, uint64_t bytes) {
    if (mapset_bytes(reader->set) + bytes > reader->hooks->room) {
        reader_fail(
            reader,
            "the cart's Tiled, LDtk and Aseprite files are over the limit of %zu MiB decoded",
            MAX_ASSET_BYTES / MIB);
    }
}

void *reader_alloc(Reader *reader, size_t count, size_t size) {
    check_room(reader, (uint64_t)count * size);
    return mapset_alloc(reader->set, count, size);
}

const char *reader_text(Reader *reader, const char *text) {
    check_room(reader, strlen(text));
    return mapset_text(reader->set, text);
}

/* ---- Files ---- */

/* False if the path leads out of the cart. */
static bool resolve(const char *from, const char *path, Buffer *name) {
    if (*path == '/' || *path == '\\' || strchr(path, ':')) return false;
    const char *slash = strrchr(from, '/');
    buffer_set(name, (Bytes){(const uint8_t *)from, slash ? (size_t)(slash - from) : 0});
    for (const char *part = path; *part; part += *part != '\0') {
        Bytes step = {(const uint8_t *)part, strcspn(part, "/\\")};
        part += step.size;
        if (bytes_is(step, "..")) {
            if (name->size == 0) return false;
            slash = strrchr(buffer_text(name), '/');
            buffer_truncate(name, slash ? (size_t)(slash - buffer_text(name)) : 0);
        } else if (step.size > 0 && !bytes_is(step, ".")) {
            buffer_format(name, "%s%.*s", name->size ? "/" : "", BYTES_ARGS(step));
        }
    }
    return true;
}

static bool may_be_needed(const char *name) {
    return cart_role(name) != ROLE_NONE && cart_role(name) != ROLE_FRAMES;
}

static _Noreturn void fail_to_find(Reader *reader, const char *name) {
    const CartFiles *files = reader->hooks->files;
    const char *problem = cart_files_problem_of(files, name);
    if (problem) reader_fail(reader, "%s", problem);
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        if (file_name_compare(bytes_of(file->name), bytes_of(name)) == 0)
            reader_fail(reader, "it needs %s, which is missing" CASE_ADVICE, name, file->name);
    }
    if (may_be_needed(name))
        reader_fail(reader, "it needs %s, which is missing from the cart", name);
    reader_fail(reader,
                "it needs %s, but a picture must be a .png or an .aseprite, a tileset a .tsx or a "
                ".tsj, and a template a .tx or a .tj",
                name);
}

static void note_source(Reader *reader, const CartFile *file) {
    Buffer *sources = &reader->set->sources;
    int count = ITEM_COUNT(*sources, const char *);
    for (int i = 0; i < count; i++) {
        if (strcmp(ITEMS_OF(*sources, const char *)[i], file->name) == 0) return;
    }
    const char *name = reader_text(reader, file->name);
    buffer_append(sources, &name, sizeof name);
}

const CartFile *reader_find(Reader *reader, const char *path) {
    char shown[UTF8_MAX_BYTES * MAX_CART_PATH + 1];
    utf8_to_line(bytes_of(path), MAX_CART_PATH, shown);
    if (!resolve(reader->file, shown, &reader->packed)) {
        reader_fail(reader,
                    "%s is outside the cart's folder: move it inside, with any picture that it "
                    "uses, then open the map in its editor, point it to the new place and save",
                    shown);
    }
    const char *name = buffer_text(&reader->packed);
    const CartFile *file = cart_files_find(reader->hooks->files, name);
    if (!file || !may_be_needed(name)) fail_to_find(reader, name);
    if (cart_role(name) == ROLE_TEST)
        reader_fail(reader, "it needs %s, which exports leave out: move it out of tests/", name);
    note_source(reader, file);
    return file;
}

static void check_fields(Reader *reader, Node *node) {
    int count = 0;
    for (Node *child = node->child; child; child = child->next, count++) {
        if (child->child) check_fields(reader, child);
    }
    if (cJSON_IsObject(node)) reader_check_limit(reader, count, MAX_FIELDS, "fields in one object");
}

Node *reader_open(Reader *reader, const CartFile *file) {
    reader->file = file->name;
    if (cart_file_text(file).size == 0) reader_fail(reader, "the file is empty");
    bool is_xml = text_ends_with(file->name, "x"); /* .tmx, .tsx and .tx */
    cJSON *tree = is_xml ? tiled_xml_parse(file, reader->error)
                         : json_parse(file->name, cart_file_text(file), reader->error);
    if (!tree) longjmp(reader->escape, 1);
    cJSON_AddItemToArray(reader->trees, tree);
    if (!is_xml) check_fields(reader, tree);
    return tree;
}

void reader_close(Reader *reader, Node *tree, const char *outer_file) {
    cJSON_Delete(cJSON_DetachItemViaPointer(reader->trees, (cJSON *)tree));
    reader->file = outer_file;
}

/* ---- The set's parts ---- */

MapPicture reader_picture(Reader *reader, const char *path) {
    const CartFile *file = reader_find(reader, path);
    MapPicture picture = {reader_text(reader, file->name)};
    const MapSetHooks *hooks = reader->hooks;
    if (!hooks->measure(hooks->user, file, &picture.width, &picture.height, reader->error))
        reader_fail(reader, "%s", reader->error->message);
    picture.crop = (Box){0, 0, picture.width, picture.height};
    return picture;
}

int reader_add_picture(Reader *reader, MapPicture picture) {
    int count = mapset_picture_count(reader->set);
    for (int i = 0; i < count; i++) {
        if (map_pictures_equal(mapset_picture(reader->set, i), &picture)) return i;
    }
    reader_check_limit(reader, count + 1, MAX_MAP_PICTURES, "pictures");
    buffer_append(&reader->set->pictures, &picture, sizeof picture);
    return count;
}

void reader_add_tiles(Reader *reader, Tileset *tileset, int64_t first, int64_t count) {
    MapSet *set = reader->set;
    reader_check_limit(reader, first + count, MAX_MAP_TILES, "tiles in its tilesets");
    int before = mapset_all_tiles(set).count;
    for (int i = before; i < first + count; i++)
        buffer_append(&set->tiles, &(Tile){.picture = NO_PICTURE}, sizeof(Tile));
    check_room(reader, 0);
    tileset->tiles = (TileRange){(int)first, (int)count};
    for (int i = 0; i < count; i++)
        *mapset_tile(set, tileset->tiles, i) = (Tile){tileset, NO_PICTURE};
}

void reader_give_properties(Reader *reader, Tile *tile, Property *properties) {
    Buffer *flags = &reader->set->flags;
    for (Property *each = properties, *next; each; each = next) {
        next = each->next;
        if (each->kind == PROPERTY_BOOLEAN) {
            const char *flag = mapset_flag(reader->set, each->name);
            if (flag) each->name = flag;
            if (!flag) buffer_append(flags, &each->name, sizeof each->name);
            reader_check_limit(reader, ITEM_COUNT(*flags, const char *), MAX_MAP_FLAGS, "flags");
        }
        if (!next) each->next = (Property *)tile->properties;
    }
    if (properties) tile->properties = properties;
}

void reader_check_size(Reader *reader, int cols, int rows) {
    if (cols < 0 || rows < 0) reader_fail(reader, "its size is negative");
    if (!layer_size_fits(cols, rows)) {
        reader_fail(reader, "it is %d x %d tiles, over the limit of %d each way and %d in all",
                    cols, rows, MAX_LAYER_SIDE, MAX_LAYER_CELLS);
    }
}

TileMap reader_cells(Reader *reader, int cols, int rows) {
    reader_check_size(reader, cols, rows);
    TileMap cells = {cols, rows};
    cells.tiles = reader_alloc(reader, tilemap_area(cells) + 1, sizeof *cells.tiles);
    memset(cells.tiles, TILE_NONE, tilemap_area(cells) * sizeof *cells.tiles);
    return cells;
}

static bool read_guarded(Reader *reader) {
    if (setjmp(reader->escape)) return false;
    const CartFile *file = cart_files_find(reader->hooks->files, reader->file);
    note_source(reader, file);
    (text_ends_with(file->name, ".ldtk") ? ldtk_read : tiled_read)(reader,
                                                                   reader_open(reader, file));
    mapset_finish(reader->set);
    return true;
}

MapSet *mapset_read(const char *name, const MapSetHooks *hooks, Error *error) {
    Reader *reader = memory_alloc(1, sizeof *reader);
    *reader =
        (Reader){mapset_create(name), hooks, name, .error = error, .trees = cJSON_CreateArray()};
    MapSet *set = reader->set;
    if (!read_guarded(reader)) {
        if (strcmp(reader->file, name) != 0)
            error_set(error, "%s (%s uses it)", error->message, name);
        mapset_release(set);
        set = NULL;
    }
    cJSON_Delete(reader->trees);
    buffer_free(&reader->packed);
    buffer_free(&reader->unpacked);
    free(reader);
    return set;
}
