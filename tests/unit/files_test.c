/* Writing files safely, and the pictures, recordings and saves that go in them. */
#include "unit.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/random.h"
#include "formats/png.h"
#include "formats/screenshot.h"
#include "storage/atomic.h"
#include "storage/paths.h"
#include "storage/recording.h"
#include "storage/save_file.h"

#include <gif_lib.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static Error error;
static Buffer contents;
static char *project, scratch[] = "/tmp/cairn-test-XXXXXX";

/* The number of names in the working folder, hidden ones too, after removing them if asked. */
static size_t list_files(bool remove_them) {
    glob_t found;
    assert_int_equal(glob("*", GLOB_PERIOD, NULL, &found), 0);
    for (size_t i = 0; remove_them && i < found.gl_pathc; i++) unlink(found.gl_pathv[i]);
    size_t count = found.gl_pathc - 2; /* . and .. */
    globfree(&found);
    return count;
}

static Bytes read_back(const char *path) {
    assert_true(file_read(path, MIB, &contents, &error));
    return buffer_bytes(&contents);
}

TEST(writing_keeps_the_mode_and_goes_through_links) {
    assert_true(symlink("real", "link") == 0 && file_write("link", bytes_of("one"), &error));
    assert_true(chmod("real", 0640) == 0 && file_write("link", bytes_of("two"), &error));
    struct stat status;
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("real", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_true(bytes_is(read_back("real"), "two"));
    assert_true(file_read("real", 3, &contents, &error) &&
                !file_read("real", 2, &contents, &error));
    assert_int_equal(list_files(true), 2);
}

TEST(a_full_disk_leaves_the_old_file) {
    assert_true(file_write("file", bytes_of("old"), &error));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool ok = file_write("file", bytes_of("too much"), &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(ok);
    assert_string_equal(error.message, "file: cannot write: File too large");
    assert_true(bytes_is(read_back("file"), "old"));
    assert_int_equal(list_files(true), 1);
}

TEST(unwritable_paths_are_known_early) {
    assert_int_equal(symlink("loop", "loop"), 0);
    const char *refused[] = {"", ".", "no/folder", "new/", "loop"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(file_check_writable(refused[i], &error));
    }
    assert_true(file_check_writable("new", &error));
    assert_int_equal(list_files(true), 1);
}

TEST(an_open_descriptor_is_written_in_place) {
    FILE *redirected = fopen("log", "a");
    fputs("before ", redirected);
    fflush(redirected);
    char *path = memory_format("/dev/fd/%d", fileno(redirected));
    assert_true(file_write(path, bytes_of("during "), &error));
    fputs("after", redirected);
    fclose(redirected);
    assert_true(bytes_is(read_back("log"), "before during after"));
    free(path);
    list_files(true);
}

static const Palette THREE = {3, {{1, 2, 3}, {200, 0, 0}, {0, 0, 250}}};

TEST(a_file_that_cannot_be_set_aside_is_an_error) {
    char name[NAME_MAX] = {0};
    memset(name, 'n', sizeof name - 1);
    assert_true(file_write(name, bytes_of("old"), &error));
    assert_null(file_set_aside(name, &error));
    assert_has(error.message, "cannot be set aside");
    assert_true(bytes_is(read_back(name), "old"));
    list_files(true);
}

TEST(images_survive_png) {
    const Image image = {2, 2, (uint8_t[]){0, 2, TRANSPARENT, 1}};
    Buffer file = {0};
    Picture drawn = {image.width, image.height, PICTURE_COLORS_MAX, .pixels = image.pixels};
    picture_take_colors(&drawn, &THREE);
    drawn.colors[TRANSPARENT].a = 0;
    png_encode_picture(&drawn, &file);
    Picture picture;
    for (size_t size = 0; size < file.size; size++) {
        assert_false(png_decode((Bytes){file.data, size}, &picture, &error));
    }
    assert_true(png_decode(buffer_bytes(&file), &picture, &error));
    assert_memory_equal(picture.pixels, image.pixels, 4);
    assert_true(picture_pixel(&picture, 0, 1).a == 0 && picture_pixel(&picture, 1, 0).b == 250);
    assert_false(screenshot_is_marked(buffer_bytes(&file)));
    free(picture.pixels);
    buffer_free(&file);

    assert_true(screenshot_write("shot.png", &(Shot){image, THREE}, 3, &error));
    assert_true(png_decode(read_back("shot.png"), &picture, &error));
    assert_true(picture.width == 6 && picture.height == 6 && picture.pixels[2 * 6 + 3] == 2);
    assert_true(picture_pixel(&picture, 0, 3).a == 255 &&
                screenshot_is_marked(read_back("shot.png")));
    free(picture.pixels);
    list_files(true);
}

static Picture suite_picture(const char *name) {
    char *path = memory_format("%s/../shared/data/pngsuite/%s.png", project, name);
    Picture picture;
    assert_true(png_decode(read_back(path), &picture, &error));
    free(path);
    return picture;
}

static void assert_same_pictures(const char *one, const char *other) {
    Picture a = suite_picture(one), b = suite_picture(other);
    assert_memory_equal(a.pixels, b.pixels, (size_t)(a.width * a.height * (a.color_count ? 1 : 4)));
    free(a.pixels);
    free(b.pixels);
}

TEST(every_valid_image_of_pngsuite_loads) {
    char *pattern = memory_format("%s/../shared/data/pngsuite/[!x]*.png", project);
    glob_t found;
    int status = glob(pattern, 0, NULL, &found);
    free(pattern);
    if (status != 0) skip();
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Picture picture;
        if (!png_decode(read_back(found.gl_pathv[i]), &picture, &error)) {
            fail_msg("%s: %s", found.gl_pathv[i], error.message);
        }
        free(picture.pixels);
    }
    assert_int_equal(found.gl_pathc, 161);
    globfree(&found);
    assert_same_pictures("basi6a16", "basn6a16");
    assert_same_pictures("basi3p04", "basn3p04");
    assert_same_pictures("basi0g01", "basn0g01");
}

enum { FILM_SIDE = 8, FILM_FRAMES = 241, FILM_SCALE = 2 };

/* Draws one of a GIF's pictures over those before it, one colour for each unscaled pixel. */
static void draw_gif_picture(const GifFileType *gif, const SavedImage *saved, Rgb *canvas) {
    const GifImageDesc *area = &saved->ImageDesc;
    const ColorMapObject *map = area->ColorMap ? area->ColorMap : gif->SColorMap;
    for (int i = 0; i < area->Width * area->Height; i++) {
        int x = area->Left + i % area->Width, y = area->Top + i / area->Width;
        GifColorType color = map->Colors[saved->RasterBits[i]];
        canvas[y / FILM_SCALE * FILM_SIDE + x / FILM_SCALE] =
            (Rgb){color.Red, color.Green, color.Blue};
    }
}

TEST(a_gif_shows_each_picture_at_its_true_time) {
    static Rgb film[FILM_FRAMES][FILM_SIDE * FILM_SIDE];
    uint8_t pixels[FILM_SIDE * FILM_SIDE] = {0};
    const Palette other = {20, {{9, 9, 9}, {8, 8, 8}, [17] = {7, 7, 7}}};
    Random random = random_seeded(3);
    Recording *writer = recording_start_gif("film.gif", FILM_SCALE, &error);
    for (int frame = 0; frame < FILM_FRAMES; frame++) {
        const Palette *palette = frame / 50 % 2 ? &other : &THREE;
        if (frame < 120 || frame > 180) {
            pixels[random_next(&random) % sizeof pixels] = (uint8_t[]){1, 2, 17, 255}[frame % 4];
        }
        for (size_t i = 0; i < sizeof pixels; i++) film[frame][i] = palette->colors[pixels[i]];
        recording_add_picture(writer, &(Shot){{FILM_SIDE, FILM_SIDE, pixels}, *palette});
    }
    assert_int_equal(access("film.gif", F_OK), -1);
    assert_true(recording_finish(writer, &error));

    GifFileType *gif = DGifOpenFileName("film.gif", NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    Rgb canvas[FILM_SIDE * FILM_SIDE];
    int ticks = 0, partial = 0;
    for (int i = 0; i < gif->ImageCount; i++) {
        draw_gif_picture(gif, &gif->SavedImages[i], canvas);
        partial += gif->SavedImages[i].ImageDesc.Width < gif->SWidth;
        int frame = i == gif->ImageCount - 1 ? FILM_FRAMES - 1 : (ticks * FRAME_RATE + 50) / 100;
        assert_memory_equal(canvas, film[frame], sizeof canvas);
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, i, &control);
        assert_true(control.DelayTime >= 2);
        ticks += control.DelayTime;
    }
    assert_int_equal(ticks, 402);
    assert_in_range(partial, 60, 95);
    DGifCloseFile(gif, NULL);
    list_files(true);
}

TEST(an_unfinished_recording_leaves_nothing) {
    Recording *gif = recording_start_gif("a.gif", 1, &error);
    recording_add_picture(gif, &(Shot){{1, 1, (uint8_t[]){0}}, THREE});
    recording_abandon(gif);
    assert_false(recording_finish(recording_start_gif("b.gif", 1, &error), &error));
    recording_abandon(recording_start_wav("c.wav", false, &error));
    assert_true(!recording_start_gif("no/d.gif", 1, &error) &&
                !recording_start_wav("no/e.wav", false, &error));
    assert_int_equal(list_files(true), 0);
}

TEST(a_wav_file_has_the_usual_header) {
    Recording *wav = recording_start_wav("sound.wav", false, &error);
    recording_add_sound(wav, &(SoundFrame){{0, 2, -2, -2}});
    assert_true(recording_finish(wav, &error));
    const char expected[44 + sizeof(int16_t[FRAME_SAMPLES])] =
        "RIFF\xe2\5\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xac\0\0\x88\x58\1\0"
        "\2\0\x10\0data\xbe\5\0\0\1\0\xfe\xff";
    assert_true(bytes_equal(read_back("sound.wav"), (Bytes){(uint8_t *)expected, sizeof expected}));
    list_files(true);
}

TEST(every_id_has_its_own_save_inside_the_folder) {
    char long_ids[2][300] = {0};
    memset(long_ids[0], '/', 299);
    memset(long_ids[1], '/', 298);
    const char *ids[] = {"game",  "Game",    "",    ".", "..",        "../game",
                         "/game", "%2fgame", "a b", "é", long_ids[0], long_ids[1]};
    setenv("XDG_DATA_HOME", "/data", 1);
    char *paths[COUNT_OF(ids)];
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        paths[i] = save_file_path(ids[i]);
        const char *leaf = path_leaf(paths[i]);
        assert_true(leaf - paths[i] == strlen("/data/cairn/saves/") && *leaf != '.');
        assert_in_range(strlen(leaf), 1, 200);
        for (size_t j = 0; j < i; j++) assert_true(strcasecmp(paths[i], paths[j]) != 0);
    }
    assert_string_equal(paths[0], "/data/cairn/saves/game.save");
    for (size_t i = 0; i < COUNT_OF(ids); i++) free(paths[i]);
}

TEST(a_save_damaged_anywhere_is_set_aside) {
    const Bytes empty_table = {(uint8_t[]){1, 6, 0, 0}, 4};
    Buffer payload = {0}, warnings = {0};
    assert_true(save_file_write("s", empty_table, &error));
    assert_true(save_file_read("s", &payload, &warnings, &error));
    assert_true(bytes_equal(buffer_bytes(&payload), empty_table) && warnings.size == 0);
    size_t size = read_back("s").size;
    for (size_t i = 0; i < size; i++) {
        contents.data[i] ^= 4;
        assert_true(file_write("s", buffer_bytes(&contents), &error));
        contents.data[i] ^= 4;
        assert_true(save_file_read("s", &payload, &warnings, &error) && payload.size == 0);
    }
    assert_has(buffer_text(&warnings), "set aside as s.damaged-2\n");
    assert_int_equal(list_files(true), size);
    buffer_free(&payload);
    buffer_free(&warnings);
}

static int enter_scratch(void **state) {
    (void)state;
    project = getcwd(NULL, 0);
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int leave_scratch(void **state) {
    (void)state;
    list_files(true);
    int status = chdir(project) | rmdir(scratch);
    free(project);
    buffer_free(&contents);
    return status;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_keeps_the_mode_and_goes_through_links),
        cmocka_unit_test(a_full_disk_leaves_the_old_file),
        cmocka_unit_test(unwritable_paths_are_known_early),
        cmocka_unit_test(an_open_descriptor_is_written_in_place),
        cmocka_unit_test(a_file_that_cannot_be_set_aside_is_an_error),
        cmocka_unit_test(images_survive_png),
        cmocka_unit_test(every_valid_image_of_pngsuite_loads),
        cmocka_unit_test(a_gif_shows_each_picture_at_its_true_time),
        cmocka_unit_test(an_unfinished_recording_leaves_nothing),
        cmocka_unit_test(a_wav_file_has_the_usual_header),
        cmocka_unit_test(every_id_has_its_own_save_inside_the_folder),
        cmocka_unit_test(a_save_damaged_anywhere_is_set_aside),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
