/* Section 3.2.1 of the Vorbis I specification gives the fields. */
#include "formats/ogg_codebooks.h"

#include <stdint.h>

enum { MAX_ENTRIES = 1 << 17, MAX_VALUES = 1 << 22 }; /* of one codebook, and of them all */
enum { HEADER_NAME_BITS = 7 * 8, SYNC_BITS = 24, LENGTH_BITS = 5, RANGE_BITS = 64 };

static bool skip_lengths(oggpack_buffer *bits, long entries) {
    if (oggpack_read(bits, 1) == 0) { /* one for each entry, or for each that is used */
        bool sparse = oggpack_read(bits, 1) != 0;
        for (long i = 0; i < entries; i++) {
            if (!sparse || oggpack_read(bits, 1) == 1) oggpack_adv(bits, LENGTH_BITS);
        }
        return true;
    }
    oggpack_adv(bits, LENGTH_BITS);
    for (long left = entries, run; left > 0; left -= run) { /* runs of rising length */
        run = oggpack_read(bits, 32 - __builtin_clz((unsigned)left));
        if (run < 0) return false;
    }
    return true;
}

/* The greatest number whose power of `dimensions` is no more than `entries`. */
static long whole_root(long entries, long dimensions) {
    for (long root = 1;; root++) {
        int64_t power = 1;
        for (long i = 0; i < dimensions && power <= entries; i++) power *= root + 1;
        if (power > entries) return root;
    }
}

bool ogg_codebooks_are_sane(const ogg_packet *setup) {
    oggpack_buffer bits;
    oggpack_readinit(&bits, setup->packet, (int)setup->bytes);
    oggpack_adv(&bits, HEADER_NAME_BITS);
    int64_t values = 0;
    for (long books = oggpack_read(&bits, 8) + 1; books > 0; books--) {
        oggpack_adv(&bits, SYNC_BITS);
        long dimensions = oggpack_read(&bits, 16), entries = oggpack_read(&bits, 24);
        if (dimensions < 1 || entries < 1 || entries > MAX_ENTRIES) return false;
        values += (int64_t)entries * dimensions;
        if (values > MAX_VALUES || !skip_lengths(&bits, entries)) return false;
        long lookup = oggpack_read(&bits, 4);
        if (lookup == 0) continue;
        oggpack_adv(&bits, RANGE_BITS);
        long width = oggpack_read(&bits, 4) + 1;
        long count = lookup == 1 ? whole_root(entries, dimensions) : entries * dimensions;
        oggpack_adv(&bits, (int)(1 + count * width));
    }
    return oggpack_read(&bits, 1) >= 0;
}
