/* The linker puts this in place of a function that sealed.c never reaches. libsodium keeps its
 * address all the same, which would bring a table of 30 KB into the page. */
#include <stdlib.h>

void __wrap_ge25519_scalarmult_base(void *point, const unsigned char *scalar);

void __wrap_ge25519_scalarmult_base(void *point, const unsigned char *scalar) {
    (void)point, (void)scalar;
    abort();
}
