#include "cart/web_cart.h"

#include "base/memory.h"
#include "base/wire.h"
#include "formats/archive.h"

#include <stdio.h>

static void encode_archive(const Cart *cart, Buffer *out) {
    Archive archive = {.files = cart_files_copy(&cart->files)};
    snprintf(archive.name, sizeof archive.name, "%s", cart->name);
    snprintf(archive.main, sizeof archive.main, "%s", cart->main);
    for (size_t i = 0; i < archive.files.count; i++) {
        CartFile *file = &archive.files.items[i];
        if (cart_role(file->name) == ROLE_IMAGE) buffer_free(&file->data);
    }
    archive_encode(&archive, out);
    cart_files_free(&archive.files);
}

static void encode_image(const Image *image, const Palette *palette, Buffer *out) {
    wire_put(out, (uint64_t)image->width, sizeof(uint32_t));
    wire_put(out, (uint64_t)image->height, sizeof(uint32_t));
    wire_put(out, (uint64_t)palette->count, 1);
    buffer_append(out, palette->colors, (size_t)palette->count * sizeof(Rgb));
    buffer_append(out, image->pixels, image_area(*image));
}

void web_cart_encode(const Cart *cart, Buffer *out) {
    Buffer part = {0};
    encode_archive(cart, &part);
    wire_put_string(out, buffer_bytes(&part));
    for (size_t i = 0; i < cart->image_count; i++) {
        buffer_truncate(&part, 0);
        encode_image(&cart->images[i].image, &cart->palette, &part);
        wire_put_string(out, buffer_bytes(&part));
    }
    buffer_free(&part);
}

/* The picture is in the cart's own palette, so every pixel keeps its index. */
static bool decode_image(Bytes file, Picture *picture, Error *error) {
    uint64_t width, height, count;
    Bytes colors;
    if (!wire_take(&file, sizeof(uint32_t), &width) ||
        !wire_take(&file, sizeof(uint32_t), &height) || !wire_take(&file, 1, &count) ||
        !wire_take_bytes(&file, count * sizeof(Rgb), &colors) || count == 0 || file.size == 0 ||
        width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || width * height != file.size) {
        return error_set(error, "the image is damaged");
    }
    *picture =
        (Picture){(int)width, (int)height, (int)count, .pixels = memory_copy(file.data, file.size)};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *color = colors.data + i * sizeof(Rgb);
        picture->colors[i] = (Rgba){color[0], color[1], color[2], UINT8_MAX};
    }
    return true;
}

Cart *web_cart_decode(Bytes encoded, Error *error) {
    Archive archive;
    Bytes part;
    if (!archive_decode(wire_take_string(&encoded, &part) ? part : bytes_of(""), &archive, error)) {
        return NULL;
    }
    /* Decoded images may pass the limit on a cart's files, so they go in after it is checked. */
    for (size_t i = 0; i < archive.files.count; i++) {
        CartFile *file = &archive.files.items[i];
        if (cart_role(file->name) == ROLE_IMAGE && wire_take_string(&encoded, &part)) {
            buffer_append(&file->data, part.data, part.size);
        }
    }
    CartRecipe recipe = {archive.name, archive.main, .decode = decode_image};
    return cart_build(&archive.files, &recipe, error);
}
