/* palette.hex and palette.gpl, in any encoding. */
#include "fuzz.h"

#include "base/text.h"
#include "formats/palette_file.h"

void fuzz_one(Bytes input) {
    static const char *const NAMES[] = {"palette.hex", "palette.gpl"};
    Buffer storage = {0};
    Bytes text = text_to_utf8(input, &storage);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Palette palette;
        Error error;
        if (!palette_file_parse(NAMES[i], text, &palette, NULL, &error)) continue;
        check(palette.count >= 1 && palette.count <= 255);
    }
    buffer_free(&storage);
}
