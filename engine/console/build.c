#include "console/build.h"

#include "console/info.h"

Cart *cart_build(CartFiles *files, const CartRecipe *recipe, Error *error) {
    Cart *cart = cart_create(files, recipe->name, recipe->main);
    CartInfo info;
    Fault fault; /* whoever starts the cart reads cart.lua again, and reports it */
    cart_info_read(cart, &info, &fault);
    if (cart_decode(cart, info.style, recipe->previous, error)) return cart;
    cart_release(cart);
    return NULL;
}

Cart *cart_from_archive(Archive *archive, const Cart *previous, Error *error) {
    return cart_build(&archive->files, &(CartRecipe){archive->name, archive->main, previous},
                      error);
}
