/* Flattening other people's Aseprite files, against the pictures that Aseprite exported for them.
 * The files are not part of the project, so this skips without them. */
#include "unit.h"

#include "base/limits.h"
#include "base/memory.h"
#include "formats/aseprite.h"
#include "formats/png.h"
#include "storage/atomic.h"

#include <stdlib.h>

static Error error;

static Buffer read_sample(const char *name, const char *ending) {
    char *path = memory_format("../shared/data/aseprite/%s%s", name, ending);
    Buffer file = {0};
    bool found = file_read(path, MAX_CART_BYTES, &file, &error);
    free(path);
    if (!found) skip();
    return file;
}

static void assert_frame(const char *name, int frame, const char *picture_ending) {
    Buffer file = read_sample(name, ".aseprite"), png = read_sample(name, picture_ending);
    Aseprite art;
    Picture ours, right;
    assert_true(aseprite_open(buffer_bytes(&file), &art, &error));
    assert_true(aseprite_frame(&art, frame, &ours, &error));
    assert_true(png_decode(buffer_bytes(&png), &right, &error));
    assert_true(ours.width == right.width && ours.height == right.height);
    for (int y = 0; y < right.height; y++) {
        for (int x = 0; x < right.width; x++) {
            Rgba a = picture_pixel(&ours, x, y), b = picture_pixel(&right, x, y);
            if ((a.a || b.a) && memcmp(&a, &b, sizeof a) != 0)
                fail_msg("%s%s differs at %d,%d", name, picture_ending, x, y);
        }
    }
    free(ours.pixels);
    free(right.pixels);
    aseprite_close(&art);
    buffer_free(&file);
    buffer_free(&png);
}

TEST(each_frame_is_as_aseprite_exports_it) {
    const char *stills[] = {
        "256_color_old_palette_chunk", "basic-16x16",  "blend_normal", "grayscale", "tilemap",
        "tilemap_grayscale",           "tilemap_multi"};
    for (size_t i = 0; i < COUNT_OF(stills); i++) assert_frame(stills[i], 0, ".png");
    const char *frames[] = {"_01.png", "_02.png", "_03.png", "_04.png"};
    for (int i = 0; i < 4; i++) assert_frame("layers_and_tags", i, frames[i]);
    for (int i = 0; i < 2; i++) assert_frame("transparency", i, frames[i]);
    assert_frame("indexed", 0, frames[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_frame_is_as_aseprite_exports_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
