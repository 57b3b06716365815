/* What the files that decode a cart's assets share. */
#pragma once

#include "cart/cart.h"

typedef struct {
    Cart *cart;
    const Cart *previous; /* or NULL */
    /* Each has an item for each of the cart's files. */
    bool *mentioned;
    Picture **pictures; /* those that have been decoded lately */
    size_t picture_bytes;
    bool keeps_sounds; /* its bank is whole already */
    size_t measured_pixels;
    size_t optional_bytes; /* decoded from Tiled, LDtk and Aseprite files */
} Builder;

/* ---- build.c ---- */

char *name_without_ending(const char *name);

/* Adds a text file to the cart's hash, in the same way whatever its line endings. */
void cart_hash_text(Cart *cart, const CartFile *file);

/* Whether the previous cart had this file just as it is, and whether it had the same palette. */
bool builder_is_unchanged(const Builder *builder, const CartFile *file);
bool builder_keeps_palette(const Builder *builder);

/* Counts decoded bytes against the limit for the file's kind. */
bool builder_charge(Builder *builder, const CartFile *file, size_t bytes, Error *error);

/* Keeps why a file could not be decoded, as the error for when the cart uses it. False if the file
 * was good until this edit and may be in use: the edit is then refused, and the old asset stays. */
bool builder_set_aside(Builder *builder, const CartFile *file, const Error *why);

/* Whether an optional file is worth decoding, and the name that its asset then takes. */
bool builder_wants(const Builder *builder, const CartFile *file);
char *builder_asset_name(const Builder *builder, const CartFile *file);

/* ---- images.c ---- */

/* A PNG, or the first frame of an Aseprite file. It lasts until the next call. */
const Picture *builder_picture(Builder *builder, const CartFile *file, Error *error);
void builder_forget_pictures(Builder *builder);

/* NULL if nothing need be said. Release with free(). */
char *misfit_warning(const Cart *cart, const char *file, const Misfits *misfits);

bool load_image(Builder *builder, const CartFile *file, Error *error);
bool load_animation(Builder *builder, const CartFile *file, Error *error);
bool load_frames_file(Builder *builder, const CartFile *file, Error *error);
void cart_free_images(Cart *cart, size_t keep);

/* ---- maps.c ---- */

bool load_map(Builder *builder, const CartFile *file, Error *error);

/* A set is read before the palette is chosen, and gets its art after. If either fails, the cart
 * does not have it. */
bool load_map_set(Builder *builder, const CartFile *file, Error *error);
bool load_map_art(Builder *builder, const CartFile *file, Error *error);

void cart_free_maps(Cart *cart);

/* ---- map_art.c ---- */

/* Adds the pictures that a set draws to the cart's `map_art`, with no pixels yet. */
bool map_art_list(Cart *cart, CartMapSet *asset, Error *error);
/* Gives those their pixels, in the cart's palette. `file` is the set's. */
bool map_art_load(Builder *builder, const CartFile *file, CartMapSet *asset, Error *error);
void map_art_free(Cart *cart);
bool cart_art_is_tinted(const CartArt *art);

/* A picture as a map shows it, in true colours. Release its pixels with free(). */
bool map_art_picture(Builder *builder, const CartArt *art, Picture *picture, Error *error);

/* ---- sounds.c ---- */

bool load_sample(Builder *builder, const CartFile *file, Error *error);
/* Tells the bank of the recordings that were set aside, so that it can say why. */
void cart_explain_missing_samples(Cart *cart);
/* After those, takes the previous cart's bank or the memo's, if the sounds and tunes would compile
 * to the same. A bank that had to be compiled is remembered. */
void builder_keep_sounds(Builder *builder);
void builder_remember_sounds(const Builder *builder);

/* ---- palette.c and advice.c ---- */

bool load_palette(Builder *builder, Error *error);

/* Warns of the files that are plainly meant to be read, and are not. */
void give_advice(Cart *cart);
