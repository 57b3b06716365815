/* A cart's images: its PNG files, and the frames of its Aseprite files. */
#include "cart/internal.h"

#include "base/limits.h"
#include "base/memory.h"
#include "formats/png.h"

#include <stdlib.h>

enum { FRAME_OVERHEAD = 256 }; /* bytes */

const Picture *builder_picture(Builder *builder, const CartFile *file, Error *error) {
    Picture **kept = &builder->pictures[file - builder->cart->files.items], picture;
    if (*kept) return *kept;
    if (builder->picture_bytes > MAX_ASSET_BYTES / 4) builder_forget_pictures(builder);
    bool is_png = cart_role(file->name) != ROLE_ANIMATION;
    if (!(is_png ? png_decode : aseprite_decode)(buffer_bytes(&file->data), &picture, error)) {
        error_set(error, "%s: %s", file->name, error->message);
        return NULL;
    }
    builder->picture_bytes += (size_t)picture.width * (size_t)picture.height * sizeof(Rgba);
    return *kept = memory_copy(&picture, sizeof picture);
}

void builder_forget_pictures(Builder *builder) {
    for (size_t i = 0; i < builder->cart->files.count; i++) {
        if (builder->pictures[i]) free(builder->pictures[i]->pixels);
        free(builder->pictures[i]);
        builder->pictures[i] = NULL;
    }
    builder->picture_bytes = 0;
}

/* A palette that is made from the images has one warning for them all. */
char *misfit_warning(const Cart *cart, const char *file, const Misfits *misfits) {
    if (misfits->count == 0 || cart->style.palette_from_images) return NULL;
    return memory_format("%s: %zu %s not in the palette and took the nearest colour (the first is "
                         "#%02x%02x%02x at %d,%d); to use the pictures' own colours, put "
                         "palette = \"images\" in " CART_INFO_FILE,
                         file, misfits->count, misfits->count == 1 ? "pixel is" : "pixels are",
                         misfits->color.r, misfits->color.g, misfits->color.b, misfits->x,
                         misfits->y);
}

static CartImage *add_images(Cart *cart, size_t count) {
    cart->images = memory_resize(cart->images, cart->image_count + count, sizeof(CartImage));
    cart->image_count += count;
    return memset(cart->images + cart->image_count - count, 0, count * sizeof(CartImage));
}

/* The previous cart's image of this file, if it would come out the same. */
static const CartImage *reusable(const Builder *builder, const CartFile *file) {
    if (!builder_is_unchanged(builder, file) || !builder_keeps_palette(builder)) return NULL;
    const CartImage *old = cart_image(builder->previous, file->name);
    return old && strcmp(old->file->name, file->name) == 0 ? old : NULL;
}

static void copy_image(CartImage *asset, const CartImage *old) {
    asset->image = old->image;
    asset->image.pixels =
        memory_copy(old->image.pixels, image_bytes(old->image.width, old->image.height));
    asset->hash = old->hash;
    asset->misfits = old->misfits;
}

static void make_image(CartImage *asset, const Picture *picture, const Palette *palette) {
    asset->image = picture_to_image(picture, palette, &asset->misfits);
    asset->hash = image_hash(asset->image);
}

bool load_image(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartImage *asset = add_images(cart, 1);
    *asset = (CartImage){.name = name_without_ending(file->name), .file = file};
    const CartImage *old = reusable(builder, file);
    if (old) {
        copy_image(asset, old);
    } else {
        const Picture *picture = builder_picture(builder, file, error);
        if (!picture) return false;
        make_image(asset, picture, &cart->palette);
    }
    char *warning = misfit_warning(cart, file->name, &asset->misfits);
    if (warning) buffer_format(&cart->warnings, "%s\n", warning);
    free(warning);
    cart->hash = hash_number(cart->hash, asset->hash);
    return builder_charge(builder, file, image_area(asset->image), error);
}

static bool load_frames(Builder *builder, const CartFile *file, Aseprite *art, Error *error) {
    Cart *cart = builder->cart;
    const CartImage *old = reusable(builder, file);
    CartImage *frames = add_images(cart, (size_t)art->animation.frame_count);
    for (int i = 0; i < art->animation.frame_count; i++) {
        /* No file can have the name of a later frame, which is as if within a folder. */
        frames[i].name =
            i ? memory_format("%s/%d", file->name, i + 1) : builder_asset_name(builder, file);
        frames[i].file = file;
        Picture picture;
        if (old) {
            copy_image(&frames[i], &old[i]);
        } else if (aseprite_frame(art, i, &picture, error)) {
            make_image(&frames[i], &picture, &cart->palette);
            free(picture.pixels);
        } else {
            return error_set(error, "%s: %s", file->name, error->message);
        }
        if (!frames->warning)
            frames->warning = misfit_warning(cart, file->name, &frames[i].misfits);
    }
    frames->art = memory_copy(art, sizeof *art);
    return true;
}

bool load_animation(Builder *builder, const CartFile *file, Error *error) {
    if (!builder_wants(builder, file)) return true;
    size_t images_before = builder->cart->image_count;
    Aseprite art;
    bool loaded = aseprite_open(buffer_bytes(&file->data), &art, error) ||
                  error_set(error, "%s: %s", file->name, error->message);
    size_t bytes = (size_t)art.width * (size_t)art.height + FRAME_OVERHEAD;
    if (loaded && builder_charge(builder, file, bytes * (size_t)art.animation.frame_count, error) &&
        load_frames(builder, file, &art, error)) {
        return true;
    }
    aseprite_close(&art);
    cart_free_images(builder->cart, images_before);
    return false;
}

void cart_free_images(Cart *cart, size_t keep) {
    while (cart->image_count > keep) {
        CartImage *asset = &cart->images[--cart->image_count];
        if (asset->art) aseprite_close(asset->art);
        free(asset->art);
        free(asset->name);
        free(asset->warning);
        free(asset->image.pixels);
    }
}
