/* A cart's images: its PNG files, the frames that are cut from those, and Aseprite's frames. */
#include "cart/internal.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "formats/frames_file.h"
#include "formats/png.h"

#include <stdlib.h>

enum { FRAME_OVERHEAD = 256 }; /* bytes charged for each frame, besides its pixels */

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

/* In a memo, an image is this and then its pixels. */
typedef struct {
    int width, height;
    uint64_t hash;
    Misfits misfits;
} ImageHead;

static uint64_t image_key(const Cart *cart, const CartFile *file) {
    return hash_quickly(memo_key(file), &cart->palette, sizeof cart->palette);
}

static bool recall_image(const Cart *cart, CartImage *asset) {
    Bytes value = cart->memo ? memo_use(cart->memo, image_key(cart, asset->file)) : (Bytes){0};
    if (!value.data) return false;
    ImageHead head;
    memcpy(&head, value.data, sizeof head);
    asset->image = (Image){head.width, head.height, (uint8_t *)value.data + sizeof head};
    asset->hash = head.hash;
    asset->misfits = head.misfits;
    asset->is_in_memo = true;
    return true;
}

static void remember_image(const Cart *cart, const CartImage *asset) {
    ImageHead head = {asset->image.width, asset->image.height, asset->hash, asset->misfits};
    size_t size = image_bytes(head.width, head.height);
    if (!memo_has_room(cart->memo, size)) return;
    Buffer value = {0};
    buffer_append(&value, &head, sizeof head);
    buffer_append(&value, asset->image.pixels, size);
    memo_add(cart->memo, image_key(cart, asset->file), buffer_bytes(&value));
    buffer_free(&value);
}

/* From the previous cart, or the memo, or else the file. */
static bool fill_image(Builder *builder, CartImage *asset, Error *error) {
    const CartImage *old = reusable(builder, asset->file);
    if (old) copy_image(asset, old);
    if (old || recall_image(builder->cart, asset)) return true;
    const Picture *picture = builder_picture(builder, asset->file, error);
    if (!picture) return false;
    make_image(asset, picture, &builder->cart->palette);
    remember_image(builder->cart, asset);
    return true;
}

bool load_image(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    CartImage filled = {.file = file};
    if (!fill_image(builder, &filled, error)) {
        /* Under data/, the cart may want only its bytes. */
        cart->hash = hash_bytes(cart->hash, file->data.data, file->data.size);
        return cart_is_data(file->name) && builder_set_aside(builder, file, error);
    }
    CartImage *asset = add_images(cart, 1);
    *asset = filled;
    asset->name = name_without_ending(file->name);
    char *warning = misfit_warning(cart, file->name, &asset->misfits);
    if (warning) buffer_format(&cart->warnings, "%s\n", warning);
    free(warning);
    cart->hash = hash_number(cart->hash, asset->hash);
    return builder_charge(builder, file, image_area(asset->image), error);
}

/* The first frame takes `name`. The others are called "FILE/2" and so on, which no file can be. */
static CartImage *add_frames(Builder *builder, const CartFile *file, int count, char *name) {
    CartImage *frames = add_images(builder->cart, (size_t)count);
    for (int i = 0; i < count; i++) {
        frames[i].name = i ? memory_format("%s/%d", file->name, i + 1) : name;
        frames[i].file = file;
    }
    return frames;
}

static void take_animation(CartImage *first, Animation *animation) {
    first->animation = memory_copy(animation, sizeof *animation);
    *animation = (Animation){0};
}

static bool load_frames(Builder *builder, const CartFile *file, Aseprite *art, Error *error) {
    Cart *cart = builder->cart;
    const CartImage *old = reusable(builder, file);
    CartImage *frames =
        add_frames(builder, file, art->animation.frame_count, builder_asset_name(builder, file));
    for (int i = 0; i < art->animation.frame_count; i++) {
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
    take_animation(frames, &art->animation);
    return true;
}

bool load_animation(Builder *builder, const CartFile *file, Error *error) {
    if (!builder_wants(builder, file)) return true;
    size_t images_before = builder->cart->image_count;
    Aseprite art;
    bool loaded = aseprite_open(buffer_bytes(&file->data), &art, error) ||
                  error_set(error, "%s: %s", file->name, error->message);
    size_t bytes = (size_t)art.width * (size_t)art.height + FRAME_OVERHEAD;
    loaded = loaded &&
             builder_charge(builder, file, bytes * (size_t)art.animation.frame_count, error) &&
             load_frames(builder, file, &art, error);
    aseprite_close(&art);
    if (!loaded) cart_free_images(builder->cart, images_before);
    return loaded;
}

static void cut_frame(CartImage *frame, Image sheet, const FrameCut *cut) {
    size_t size = image_bytes(cut->whole_width, cut->whole_height);
    Image image = {cut->whole_width, cut->whole_height,
                   memset(memory_alloc(size, 1), TRANSPARENT, size)};
    for (int y = 0; y < cut->height; y++) {
        memcpy(image_at(image, cut->left, cut->top + y), image_at(sheet, cut->x, cut->y + y),
               (size_t)cut->width);
    }
    frame->image = image;
    frame->hash = image_hash(image);
}

static bool charge_cuts(Builder *builder, const CartFile *file, const FramesFile *read,
                        Error *error) {
    size_t bytes = 0;
    for (int i = 0; i < read->animation.frame_count && bytes <= MAX_ASSET_BYTES; i++)
        bytes +=
            image_bytes(read->cuts[i].whole_width, read->cuts[i].whole_height) + FRAME_OVERHEAD;
    return builder_charge(builder, file, bytes, error);
}

/* The PNG stays an image of its own, whole. */
bool load_frames_file(Builder *builder, const CartFile *file, Error *error) {
    Cart *cart = builder->cart;
    const CartFile *picture = cart_files_picture_of(&cart->files, file);
    if (!picture) return true;
    CartImage *sheet = cart->images;
    while (sheet->file != picture) sheet++;
    Image image = sheet->image;
    FramesFile read;
    bool loaded = frames_file_parse(file->name, cart_file_text(file), image.width, image.height,
                                    &read, error) &&
                  charge_cuts(builder, file, &read, error);
    if (loaded) {
        sheet->first_frame = cart->image_count;
        CartImage *frames =
            add_frames(builder, file, read.animation.frame_count, memory_copy_text(file->name));
        for (int i = 0; i < read.animation.frame_count; i++)
            cut_frame(&frames[i], image, &read.cuts[i]);
        take_animation(frames, &read.animation);
    } else {
        sheet->bad_frames = file->name;
    }
    frames_file_free(&read);
    return loaded;
}

void cart_free_images(Cart *cart, size_t keep) {
    while (cart->image_count > keep) {
        CartImage *asset = &cart->images[--cart->image_count];
        if (asset->animation) animation_free(asset->animation);
        free(asset->animation);
        free(asset->name);
        free(asset->warning);
        if (!asset->is_in_memo) free(asset->image.pixels);
    }
}
