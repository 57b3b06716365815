/* A cart's files, the formats of its assets, and building it from them. */
#include "unit.h"

#include "audio/score.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/random.h"
#include "cart/cart.h"
#include "console/build.h"
#include "formats/archive.h"
#include "formats/map_file.h"
#include "formats/palette_file.h"
#include "formats/png.h"
#include "formats/png_chunks.h"
#include "formats/save_data.h"

#include <stdlib.h>
#include <string.h>

static Error error;

static void assert_refused(bool ok, const char *cause) {
    assert_false(ok);
    assert_has(error.message, cause);
}

static Buffer repeated(const char *text, int count) {
    Buffer out = {0};
    for (int i = 0; i < count; i++) buffer_append(&out, text, strlen(text));
    return out;
}

/* An indexed picture, of red but for a first pixel of blue. A side with a leading 0 gives the same
 * pixels in other bytes. */
static void encode_square(const char *side_text, Buffer *file) {
    int side = atoi(side_text);
    Picture picture = {side, side, 2, {{255, 0, 0, 255}, {0, 0, 255, 255}}, NULL};
    picture.pixels = memory_alloc((size_t)side, (size_t)side);
    picture.pixels[0] = 1;
    png_encode_picture(&picture, file);
    if (*side_text == '0') png_add_chunk(file, "tEXt", (Bytes){(const uint8_t *)"a\0b", 3});
    free(picture.pixels);
}

/* Takes names and contents in turn, then NULL. The contents of a PNG are the side of a square. */
static Cart *build(const Cart *previous, const char *const *list) {
    CartFiles files = {0};
    for (; *list; list += 2) {
        Buffer file = {0};
        bool square = cart_role(list[0]) == ROLE_IMAGE && atoi(list[1]) > 0;
        if (square) encode_square(list[1], &file);
        assert_true(cart_files_add(&files, list[0],
                                   square ? buffer_bytes(&file) : bytes_of(list[1]), &error));
        buffer_free(&file);
    }
    return cart_build(&files, &(CartRecipe){"game", "main.lua", previous}, &error);
}

#define BUILD(previous, ...) build(previous, (const char *const[]){__VA_ARGS__, NULL})

static uint64_t hash_of(Cart *cart) {
    uint64_t hash = cart->hash;
    cart_release(cart);
    return hash;
}

TEST(an_edit_shares_the_sounds_only_if_none_has_changed) {
    Cart *first = BUILD(NULL, "main.lua", "", "sounds/a.sound", "C4", "sounds/b.sound", "D4");
    Cart *same = BUILD(first, "main.lua", "x=1", "sounds/a.sound", "C4", "sounds/b.sound", "D4");
    assert_ptr_equal(same->sounds, first->sounds);
    cart_release(first);
    Cart *others[] = {
        BUILD(same, "main.lua", "", "sounds/a.sound", "C4", "sounds/b.sound", "E4"),
        BUILD(same, "main.lua", "", "sounds/a.sound", "C4", "sounds/c.sound", "D4"),
        BUILD(same, "main.lua", "", "sounds/a.sound", "C4"),
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_ptr_not_equal(others[i]->sounds, same->sounds);
        cart_release(others[i]);
    }
    assert_int_equal(sound_bank_find(same->sounds, SCORE_SOUND, bytes_of("b")), 1);
    cart_release(same);
}

TEST(palettes_are_read_as_people_save_them) {
    const char *files[][2] = {
        {"palette.hex", "ff8000\n0a0b0c\n"},
        {"palette.hex", "\xef\xbb\xbf#FF8000\r\n\r\n  #0A0b0C  ; ink"},
        {"palette.gpl", "GIMP Palette\nName: A: B\nColumns: 4\n#\n255 128   0\tSun: 1\n10 11 12\n"},
        {"palette.gpl", "GIMP Palette\r\nChannels: RGBA\r\n255\t128\t0\t255\tx\r\n10 11 12 0 y"},
    };
    const Palette expected = {2, {{255, 128, 0}, {10, 11, 12}}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Palette palette;
        assert_true(palette_file_parse(files[i][0], bytes_of(files[i][1]), &palette, NULL, &error));
        assert_memory_equal(&palette, &expected, sizeof palette);
    }
}

TEST(bad_palettes_name_their_line) {
    Palette palette;
    assert_refused(palette_file_parse("p.hex", bytes_of("000000\n\nff80"), &palette, NULL, &error),
                   "p.hex:3: \"ff80\" is not a colour");
    assert_refused(palette_file_parse("p.gpl", bytes_of("1 2 256"), &palette, NULL, &error),
                   "p.gpl:1:");
    assert_refused(palette_file_parse("p.hex", bytes_of("\n"), &palette, NULL, &error),
                   "no colours");
    Buffer text = repeated("123456\n", PALETTE_MAX);
    assert_true(palette_file_parse("p.hex", buffer_bytes(&text), &palette, NULL, &error));
    buffer_format(&text, "abcdef\n");
    Buffer warnings = {0};
    assert_true(palette_file_parse("p.hex", buffer_bytes(&text), &palette, &warnings, &error));
    assert_true(palette.count == PALETTE_MAX && palette.colors[PALETTE_MAX - 1].r == 0x12);
    assert_has(buffer_text(&warnings), "p.hex:256: the last of its 256 colours");
    buffer_free(&warnings);
    buffer_format(&text, "123456");
    assert_refused(palette_file_parse("p.hex", buffer_bytes(&text), &palette, NULL, &error),
                   "p.hex:257: the palette is over the limit of 255");
    buffer_free(&text);
}

TEST(maps_are_read_as_people_save_them) {
    const char *texts[] = {
        "1,2,3\n-1,5,-1\n7,-1,-1\n",
        "\xef\xbb\xbf"
        "1;2;3\r\n;5;\r\n7;;\r\n",
        " 1, 2,\t3,\n  , 5,\n7,\n\n\n",
        "1\t2\t3\r\r\n\t5\r\r\n7\r\r\n",
        "1.0,2.0,3.000e+00\n-1.0,5.0\n7.0",
        "sep=;\r\"1\";\"2\";\"3\"\r\"\";\"5\";\"\"\r\"7\"",
    };
    const int32_t expected[] = {1, 2, 3, -1, 5, -1, 7, -1, -1};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        TileMap map;
        assert_true(map_file_parse("map.csv", bytes_of(texts[i]), &map, &error));
        assert_true(map.cols == 3 && map.rows == 3);
        assert_memory_equal(map.tiles, expected, sizeof expected);
        free(map.tiles);
    }
}

TEST(an_empty_line_is_an_empty_row) {
    TileMap map;
    assert_true(map_file_parse("map.csv", bytes_of("\r\n4\r\n\r\n5\r\n,\r\n\r\n"), &map, &error));
    assert_true(map.cols == 1 && map.rows == 5);
    assert_memory_equal(map.tiles, ((int32_t[]){-1, 4, -1, 5, -1}), 5 * sizeof(int32_t));
    free(map.tiles);
}

TEST(bad_maps_name_their_cell) {
    const char *cases[][2] = {
        {"1,2\n3,x", "m.csv:2: column 2: \"x\" is not a sprite number"},
        {"1.5", "\"1.5\" is not"},
        {"1 2 3", "\"1 2 3\" is not"},
        {"-2", "or -1 for none"},
        {"268435457", "is not a sprite number"},
        {"4294967296", "is not a sprite number"},
        {"\x1b[2J", "\"?[2J\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TileMap map;
        assert_refused(map_file_parse("m.csv", bytes_of(cases[i][0]), &map, &error), cases[i][1]);
    }
}

TEST(maps_reach_their_limit_each_way) {
    const char *units[] = {"0,", "0\n"};
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        Buffer text = repeated(units[i], MAX_MAP_SIDE);
        TileMap map;
        assert_true(map_file_parse("m.csv", buffer_bytes(&text), &map, &error));
        assert_int_equal(map.cols * map.rows, MAX_MAP_SIDE);
        free(map.tiles);
        buffer_format(&text, "0");
        assert_refused(map_file_parse("m.csv", buffer_bytes(&text), &map, &error), "1024 x 1024");
        buffer_free(&text);
    }
}

TEST(flags_have_numbers_and_names) {
    Cart *cart = BUILD(NULL, "main.lua", "", "flags.txt",
                       "version 1\r\n0: 7\n\nsolid: 1-3, 9 # walls\n5 deep water: 3\nsolid: 2-4\n");
    const uint8_t expected[] = {0, 2, 2, 34, 2, 0, 0, 1, 0, 2, 0};
    for (int i = 0; i < (int)sizeof expected; i++) {
        assert_int_equal(cart_tile_flags(cart, i), expected[i]);
    }
    assert_true(cart_tile_flags(cart, -1) == 0 && cart_tile_flags(cart, INT32_MAX) == 0);
    assert_int_equal(tile_flags_named(&cart->flags, bytes_of("solid")), 1);
    assert_int_equal(tile_flags_named(&cart->flags, bytes_of("deep water")), 5);
    assert_int_equal(tile_flags_named(&cart->flags, bytes_of("")), -1);
    cart_release(cart);
}

TEST(bad_flags_name_their_line) {
    const char *cases[][2] = {
        {"\nsolid 1 2", "flags.txt:2: \"solid 1 2\" should be"},
        {"8: 1", "0 to 7"},
        {"0: 4-1", "\"4-1\" is not"},
        {"0: -1", "\"-1\" is not"},
        {"0: 262144", "below 262144"},
        {"a: 1\n0 b: 2", "flag 0 is already named \"a\""},
        {"a: 1\n1 a: 2", "already flag 0"},
        {"a:\nb:\nc:\nd:\ne:\nf:\ng:\nh: 262143\ni:", ":9: over the limit of 8"},
        {"version 2", "newer version"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(BUILD(NULL, "main.lua", "", "flags.txt", cases[i][0]), cases[i][1]);
    }
}

TEST(pixels_take_the_equal_colour_else_the_nearest) {
    const Palette palette = {3, {{0, 0, 0}, {200, 0, 0}, {200, 0, 0}}};
    uint8_t rgba[] = {200, 0, 0, 128, 200, 0, 0, 127, 0, 0, 0, 255, 190, 9, 9, 255};
    Misfits misfits;
    Image image = picture_to_image(&(Picture){2, 2, .pixels = rgba}, &palette, &misfits);
    assert_memory_equal(image.pixels, ((uint8_t[]){1, TRANSPARENT, 0, 1}), 4);
    assert_true(misfits.count == 1 && misfits.x == 1 && misfits.y == 1 && misfits.color.r == 190);
    free(image.pixels);

    Picture indexed = {3, 1, 3, {{200, 0, 0, 255}, {0}, {200, 0, 0, 255}}, (uint8_t[]){0, 1, 2}};
    image = picture_to_image(&indexed, &palette, &misfits);
    assert_memory_equal(image.pixels, ((uint8_t[]){1, TRANSPARENT, 2}), 3);
    assert_int_equal(misfits.count, 0);
    free(image.pixels);
}

TEST(an_indexed_sheet_supplies_the_palette_unless_a_file_does) {
    Cart *cart = BUILD(NULL, "main.lua", "", "sprites.png", "2");
    assert_true(cart->palette.count == 2 && cart->palette.colors[1].b == 255);
    assert_true(cart_image(cart, "sprites.png")->image.pixels[0] == 1 && !cart->warnings.size);
    cart_release(cart);
    cart = BUILD(NULL, "main.lua", "", "sprites.png", "2", "palette.hex", "0000f0\nff0000");
    assert_int_equal(cart_image(cart, "sprites")->image.pixels[0], 0);
    assert_string_equal(buffer_text(&cart->warnings),
                        "sprites.png: 1 pixel is not in the palette and took the nearest colour "
                        "(the first is #0000ff at 0,0); to use the pictures' own colours, put "
                        "palette = \"images\" in cart.lua\n");
    assert_null(cart_image(cart, "sprite"));
    cart_release(cart);
}

TEST(a_rebuild_decodes_only_what_changed) {
    Cart *first = BUILD(NULL, "main.lua", "a", "sprites.png", "2", "b.png", "3");
    cart_image(first, "sprites")->image.pixels[1] = 1; /* which decoding again would undo */
    Cart *second = BUILD(first, "main.lua", "b", "sprites.png", "2", "b.png", "4");
    cart_release(first);
    assert_true(cart_image(second, "sprites")->image.pixels[1] == 1);
    Cart *third = BUILD(second, "main.lua", "b", "b.png", "4", "palette.hex", "0000ff\nff0000");
    assert_true(cart_image(third, "b")->image.pixels[0] == 0);
    cart_release(second);
    cart_release(third);
}

TEST(the_hash_follows_only_what_can_change_a_run) {
    uint64_t plain = hash_of(BUILD(NULL, "main.lua", "a\nb", "m.csv", "1,2", "i.png", "2"));
    assert_true(plain == hash_of(BUILD(NULL, "main.lua",
                                       "\xef\xbb\xbf"
                                       "a\r\nb\r\n",
                                       "m.csv", "1;2;", "i.png", "02", "README.md", "x",
                                       "tests/bad.png", "")));
    assert_true(plain != hash_of(BUILD(NULL, "main.lua", "ab", "m.csv", "1,2", "i.png", "2")));
    assert_true(plain != hash_of(BUILD(NULL, "main.lua", "a\nb", "m.csv", "1\n2", "i.png", "2")));
    assert_true(plain != hash_of(BUILD(NULL, "main.lua", "a\nb", "m.csv", "1,2", "i.png", "3")));
    assert_true(plain != hash_of(BUILD(NULL, "main.lua", "a\nb", "m.csv", "1,2", "j.png", "2")));
}

TEST(decoded_assets_have_a_limit) {
#define FOUR_LARGEST \
    "main.lua", "", "a.png", "4096", "b.png", "4096", "c.png", "4096", "d.png", "4096"
    Cart *cart = BUILD(NULL, FOUR_LARGEST);
    assert_non_null(cart);
    assert_refused(BUILD(cart, FOUR_LARGEST, "e.csv", "1"), "e.csv: the cart's images and maps");
    cart_release(cart);
}

TEST(names_stay_inside_the_cart) {
    CartFiles files = {0};
    assert_true(cart_files_add(&files, "a/b c/é.x.lua", bytes_of(""), &error));
    const char *refused[] = {"",     "/etc/x",     "../x",          "a/../../x",
                             "a//b", "b/",         "b\\c",          "b\nc",
                             "a",    ".git/hooks", "a/b c/é.x.lua", "a/b c/é.x.lua/d"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(cart_files_add(&files, refused[i], bytes_of(""), &error));
    }
    Buffer name = repeated("n", MAX_CART_PATH);
    assert_true(cart_files_add(&files, buffer_text(&name), bytes_of(""), &error));
    buffer_format(&name, "n");
    assert_refused(cart_files_add(&files, buffer_text(&name), bytes_of(""), &error), "255 bytes");
    buffer_free(&name);
    cart_files_free(&files);
}

TEST(utf16_files_read_as_text) {
    CartFiles files = {0};
    assert_true(cart_files_add(&files, "a.lua", (Bytes){(uint8_t *)"\xff\xfex\0", 4}, &error));
    assert_true(bytes_is(cart_file_text(&files.items[0]), "x"));
    assert_int_equal(files.items[0].data.size, 4);
    cart_files_free(&files);
}

static bool check_nested_save(int depth) {
    uint8_t payload[512];
    SaveWriter writer = save_data_writer(payload);
    for (int i = 1; i <= depth; i++) {
        save_data_put(&writer, (SaveToken){SAVE_TABLE, .length = i < depth});
    }
    for (int i = 0; i < depth; i++) save_data_put(&writer, (SaveToken){.tag = SAVE_END});
    return save_data_check((Bytes){payload, writer.size}, &error);
}

TEST(save_payloads_are_checked) {
    assert_true(check_nested_save(MAX_SAVE_DEPTH));
    assert_false(check_nested_save(MAX_SAVE_DEPTH + 1));
    /* {-2, k = true} */
    const uint8_t good[] = {1,         SAVE_TABLE, 1, SAVE_INTEGER, 3, SAVE_STRING, 1, 'k',
                            SAVE_TRUE, 0,          0};
    for (size_t size = 0; size <= sizeof good; size++) {
        assert_int_equal(save_data_check((Bytes){good, size}, &error), size == sizeof good - 1);
    }
    const uint8_t nan_key[] = {1, SAVE_TABLE, 0, SAVE_FLOAT, 0,    0,         0,
                               0, 0,          0, 0xf8,       0x7f, SAVE_TRUE, 0};
    assert_refused(save_data_check((Bytes){nan_key, sizeof nan_key}, &error), "damaged");
    assert_refused(save_data_check((Bytes){(uint8_t[]){2, 0}, 2}, &error), "newer");
}

/* Under the sanitisers, this shows that no mangled input is read out of bounds. */
TEST(mangled_archives_are_refused_or_whole) {
    Cart *cart = BUILD(NULL, "main.lua", "x", "m.csv", "1,2\n3", "palette.gpl", "1 2 3",
                       "flags.txt", "1 a: 1-2, 3");
    Buffer whole = {0};
    archive_encode(&(Archive){"game", "main.lua", cart->files}, &whole);
    Random random = random_seeded(1);
    int built = 0;
    for (int round = 0; round < 1500; round++) {
        uint8_t *bytes = memory_copy(whole.data, whole.size);
        if (round > 0) bytes[random_next(&random) % whole.size] = (uint8_t)random_next(&random);
        Archive archive;
        if (archive_decode((Bytes){bytes, whole.size}, &archive, &error)) {
            assert_true(round > 0 || cart_files_equal(&archive.files, &cart->files));
            CartRecipe recipe = {archive.name, archive.main, NULL};
            Cart *mangled = cart_build(&archive.files, &recipe, &error);
            built += mangled != NULL;
            cart_release(mangled);
        }
        free(bytes);
    }
    assert_in_range(built, 1, 1000);
    buffer_free(&whole);
    cart_release(cart);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_shares_the_sounds_only_if_none_has_changed),
        cmocka_unit_test(palettes_are_read_as_people_save_them),
        cmocka_unit_test(bad_palettes_name_their_line),
        cmocka_unit_test(maps_are_read_as_people_save_them),
        cmocka_unit_test(an_empty_line_is_an_empty_row),
        cmocka_unit_test(bad_maps_name_their_cell),
        cmocka_unit_test(maps_reach_their_limit_each_way),
        cmocka_unit_test(flags_have_numbers_and_names),
        cmocka_unit_test(bad_flags_name_their_line),
        cmocka_unit_test(pixels_take_the_equal_colour_else_the_nearest),
        cmocka_unit_test(an_indexed_sheet_supplies_the_palette_unless_a_file_does),
        cmocka_unit_test(a_rebuild_decodes_only_what_changed),
        cmocka_unit_test(the_hash_follows_only_what_can_change_a_run),
        cmocka_unit_test(decoded_assets_have_a_limit),
        cmocka_unit_test(names_stay_inside_the_cart),
        cmocka_unit_test(utf16_files_read_as_text),
        cmocka_unit_test(save_payloads_are_checked),
        cmocka_unit_test(mangled_archives_are_refused_or_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
