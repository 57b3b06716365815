/* Image objects, for the areas that draw with them. */
#pragma once

#include "api/api.h"
#include "gfx/sprites.h"

/* Its pixels are its first user value, so a reload can change its size under whoever holds it. */
typedef struct ImageObject {
    Image image;
    uint64_t hash; /* of the cart's image that it was last copied from */
} ImageObject;

ImageObject *arg_image(lua_State *L, int index);

/* Pushes a new image of transparent pixels. */
ImageObject *images_push_new(lua_State *L, int width, int height);

/* Makes the image on top of the stack a copy of `from`, whatever their sizes. */
void images_fill(lua_State *L, const ImageObject *from);

/* The cart's image that an argument names. An animation's later frames follow it. */
const CartImage *arg_cart_image(lua_State *L, int index);

/* Pushes the object for one of the cart's images, which is the same each time. */
void images_push_asset(lua_State *L, const CartImage *asset);

/* The asset's pixels, with whatever the cart has drawn on them. Good only during this call. */
Image images_current(lua_State *L, const CartImage *asset);

/* The sheet, for drawing from. Tells the user if its file is damaged or misnamed. */
Sheet images_sheet(lua_State *L);

/* In sprites.c: as drawImage, whose x, y and options are the arguments from `first` on. */
void sprites_draw_image(lua_State *L, Image image, int first);

void images_draw_to_screen(lua_State *L);
