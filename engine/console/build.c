#include "console/build.h"

#include "base/memory.h"
#include "console/info.h"

Cart *cart_build(CartFiles *files, const CartRecipe *recipe, Error *error) {
    Cart *cart = cart_create(files, recipe->name, recipe->main);
    cart->memo = recipe->memo;
    CartInfo info;
    Fault fault; /* whoever starts the cart reads cart.lua again, and reports it */
    if (cart_info_read(cart, &info, &fault)) cart->info = memory_copy(&info, sizeof info);
    if (cart_decode(cart, info.style, recipe->previous, error)) return cart;
    cart_release(cart);
    return NULL;
}

Cart *cart_from_archive(Archive *archive, const Cart *previous, Error *error) {
    return cart_build(&archive->files, &(CartRecipe){archive->name, archive->main, previous},
                      error);
}

Cart *cart_from_embedded(const char *name, const EmbeddedFile *embedded, Error *error) {
    CartFiles files = {0};
    for (; embedded->name; embedded++) {
        if (cart_files_add(&files, embedded->name, embedded->data, error)) continue;
        cart_files_free(&files);
        return NULL;
    }
    return cart_build(&files, &(CartRecipe){name, CART_MAIN_FILE, NULL}, error);
}
