#include "formats/png.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/wire.h"
#include "formats/png_chunks.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static void on_decode_error(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t size) {
    Bytes taken = {0};
    if (!wire_take_bytes(png_get_io_ptr(png), size, &taken)) png_error(png, "it is cut short");
    memcpy(out, taken.data, size);
}

static void read_colors(png_structp png, png_infop info, Picture *picture) {
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colors, &picture->color_count);
    if (picture->color_count == 0) png_error(png, "it has no palette");
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < PICTURE_COLORS_MAX; i++) {
        png_color color = i < picture->color_count ? colors[i] : (png_color){0};
        picture->colors[i] =
            (Rgba){color.red, color.green, color.blue, i < alpha_count ? alphas[i] : UINT8_MAX};
    }
}

/* May leave by longjmp, with the pixels allocated. */
static bool read_picture(png_structp png, png_infop info, Picture *picture, Error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has a better message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but tRNS */
    png_read_info(png, info);
    png_uint_32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
        return error_set(error, "the image is %u x %u, over the limit of %d x %d", width, height,
                         MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
    }
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) {
        read_colors(png, info, picture);
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = png_get_rowbytes(png, info);
    picture->width = (int)width;
    picture->height = (int)height;
    picture->pixels = memory_alloc(height, stride);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) png_read_row(png, picture->pixels + y * stride, NULL);
    }
    png_read_end(png, NULL);
    return true;
}

static bool read_guarded(png_structp png, png_infop info, Picture *picture, Error *error) {
    if (setjmp(png_jmpbuf(png))) return false;
    return read_picture(png, info, picture, error);
}

bool png_decode(Bytes file, Picture *picture, Error *error) {
    *picture = (Picture){0};
    if (!png_has_signature(file)) {
        return error_set(error, file.size ? "not a PNG file" : "not a PNG file: it is empty");
    }
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_decode_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info) png_set_read_fn(png, &file, on_read);
    bool ok = info ? read_guarded(png, info, picture, error) : error_set(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    if (!ok) {
        free(picture->pixels);
        picture->pixels = NULL;
    }
    return ok;
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    buffer_append(png_get_io_ptr(png), data, size);
}

static void on_flush(png_structp png) {
    (void)png;
}

/* Writing valid pixels to memory fails only when memory runs out, and then libpng aborts. */
static png_structp start_writing(Buffer *out, png_infop *info, int width, int height, int type) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, on_warning);
    *info = png_create_info_struct(png);
    if (!*info) abort();
    png_set_write_fn(png, out, on_write, on_flush);
    png_set_IHDR(png, *info, (png_uint_32)width, (png_uint_32)height, 8, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    return png;
}

void png_encode_rgba(const Rgba *pixels, int width, int height, Buffer *out) {
    png_infop info;
    png_structp png = start_writing(out, &info, width, height, PNG_COLOR_TYPE_RGB_ALPHA);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE); /* best for flat colours */
    png_write_info(png, info);
    for (int y = 0; y < height; y++) png_write_row(png, (png_const_bytep)&pixels[y * width]);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

void png_encode_picture(const Picture *picture, Buffer *out) {
    if (picture->color_count == 0) {
        png_encode_rgba((const Rgba *)picture->pixels, picture->width, picture->height, out);
        return;
    }
    png_infop info;
    png_structp png =
        start_writing(out, &info, picture->width, picture->height, PNG_COLOR_TYPE_PALETTE);
    png_color colors[PICTURE_COLORS_MAX];
    png_byte alphas[PICTURE_COLORS_MAX];
    /* libpng reads pixels that lie past a file's table, but refuses to write them. */
    int count = picture->color_count, alpha_count = 0;
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        count = int_max(count, picture->pixels[i] + 1);
    }
    for (int i = 0; i < count; i++) {
        Rgba color = picture->colors[i];
        colors[i] = (png_color){color.r, color.g, color.b};
        alphas[i] = color.a;
        if (color.a < UINT8_MAX) alpha_count = i + 1;
    }
    png_set_PLTE(png, info, colors, count);
    if (alpha_count > 0) png_set_tRNS(png, info, alphas, alpha_count, NULL);
    png_write_info(png, info);
    for (int y = 0; y < picture->height; y++) {
        png_write_row(png, picture->pixels + y * picture->width);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}
