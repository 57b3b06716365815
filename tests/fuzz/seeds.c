/* Takes libFuzzer's place in an ordinary build: runs a target on each file that it is given. */
#include "fuzz.h"

#include "storage/atomic.h"

#include <stdio.h>

int main(int count, char **paths) {
    check(count > 1);
    for (int i = 1; i < count; i++) {
        Buffer input = {0};
        Error error;
        fprintf(stderr, "%s\n", paths[i]);
        check(file_read(paths[i], MIB, &input, &error));
        fuzz_one(buffer_bytes(&input));
        buffer_free(&input);
    }
    return 0;
}
