/* The .json that cuts a PNG into frames. */
#include "fuzz.h"

void fuzz_one(Bytes input) {
    CartFiles files = {0};
    check(cart_files_add(&files, "tiles.json", input, &(Error){0}));
    fuzz_art(files, "imageSlices('tiles', #imageFrames('tiles'))\n"
                    "for _, tag in ipairs(imageTags('tiles')) do\n"
                    "  for time = -9, 99, 9 do drawAnimation('tiles', tag, time, 0, 0) end\n"
                    "end\n");
}
