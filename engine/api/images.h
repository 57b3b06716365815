/* Image objects, for the areas that draw with them. */
#pragma once

#include "api/api.h"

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

void images_draw_to_screen(lua_State *L);
