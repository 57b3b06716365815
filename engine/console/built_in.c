#include "console/built_in.h"

#include "formats/png.h"

Cart *built_in_cart(const char *name, const EmbeddedFile *embedded, Error *error) {
    CartFiles files = {0};
    for (; embedded->name; embedded++) {
        if (cart_files_add(&files, embedded->name, embedded->data, error)) continue;
        cart_files_free(&files);
        return NULL;
    }
    return cart_build(&files, &(CartRecipe){name, CART_MAIN_FILE, NULL}, error);
}
