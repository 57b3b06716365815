/* An Aseprite file, as the sheet and as an animation. */
#include "fuzz.h"

#include "formats/aseprite.h"

enum { MOST_PIXELS = 1 << 18 }; /* a larger canvas is only slower */

void fuzz_one(Bytes input) {
    Aseprite art;
    bool large = aseprite_open(input, &art, &(Error){0}) &&
                 art.width * art.height > MOST_PIXELS / art.animation.frame_count;
    aseprite_close(&art);
    if (large) return;
    CartFiles files = {0};
    check(cart_files_add(&files, "sprites.ase", input, &(Error){0}));
    fuzz_art(files, "sprite(0, 0, 0) imageSlices('sprites', #imageFrames('sprites'))\n"
                    "for _, tag in ipairs(imageTags('sprites')) do\n"
                    "  imageFrames('sprites', tag)\n"
                    "  for time = -9, 99, 9 do drawAnimation('sprites', tag, time, 0, 0) end\n"
                    "end\n");
}
