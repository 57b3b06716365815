/* The cache's files. An input is what follows the seal, which is put before it. Whatever is read
 * from it is aligned, and comes back the same from the file that is written again. */
#include "fuzz.h"

#include "base/hash.h"
#include "base/wire.h"
#include "cart/memo.h"
#include "os/os.h"

enum { FIELD = sizeof(uint64_t) };

static Memo *read_file(Buffer file, Bytes heading) {
    Memo *memo = memo_create(os_file_pages(fuzz_file(buffer_bytes(&file)), file.size), heading);
    buffer_free(&file);
    return memo;
}

static Buffer sealed(Bytes rest, Bytes heading) {
    Buffer file = {0};
    uint64_t start = hash_bytes(HASH_START, heading.data, heading.size);
    wire_put(&file, hash_quickly(start, rest.data, rest.size), FIELD);
    buffer_append(&file, rest.data, rest.size);
    return file;
}

/* Any word of the input may be a key. */
void fuzz_one(Bytes input) {
    Bytes heading = bytes_of("one program");
    Memo *first = read_file(sealed(input, heading), heading);
    uint64_t key, size;
    Bytes words = input;
    if (wire_take(&words, FIELD, &key) && wire_take(&words, FIELD, &size) &&
        size <= words.size / FIELD * FIELD) {
        Bytes value = memo_find(first, key);
        check(value.data && bytes_equal(value, (Bytes){words.data, size}));
    }
    for (words = input; wire_take(&words, FIELD, &key);)
        check((uintptr_t)memo_use(first, key).data % FIELD == 0);

    Memo *again = read_file(memo_write(first, heading), heading);
    Memo *foreign = read_file(memo_write(first, heading), bytes_of("another program"));
    for (words = input; wire_take(&words, FIELD, &key);) {
        Bytes was = memo_find(first, key), is = memo_use(again, key);
        check(!was.data == !is.data && bytes_equal(was, is));
        check(!memo_find(foreign, key).data);
    }
    check(!memo_has_changed(again));
    memo_destroy(first);
    memo_destroy(again);
    memo_destroy(foreign);
}
