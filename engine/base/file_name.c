#include "base/file_name.h"

#include "base/text.h"

const char *path_leaf(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Windows reserves these names with any ending, as in "aux.lua". */
static bool is_device(Bytes name) {
    static const char *const DEVICES[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    static const char *const NUMBERS[] = {"1", "2", "3", "4", "5", "6",
                                          "7", "8", "9", "¹", "²", "³"};
    const uint8_t *dot = bytes_find(name, ".");
    Bytes stem = {name.data, dot ? (size_t)(dot - name.data) : name.size};
    while (stem.size > 0 && stem.data[stem.size - 1] == ' ') stem.size--;
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        if (text_is_word(stem, DEVICES[i])) return true;
    }
    if (!text_opens_with(stem, "com") && !text_opens_with(stem, "lpt")) return false;
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        if (bytes_is(bytes_after(stem, strlen("com")), NUMBERS[i])) return true;
    }
    return false;
}

const char *file_name_flaw(Bytes name) {
    if (name.size == 0) return NULL;
    if (is_device(name)) return "keeps that name for a device";
    uint8_t last = name.data[name.size - 1];
    if (last == '.' || last == ' ') return "drops a dot or a space from the end of a name";
    while (name.size > 0) {
        const uint8_t *start = name.data;
        uint32_t character = utf8_next(&name);
        if (character == UTF8_REPLACEMENT && name.data == start + 1) return "needs names in UTF-8";
        if (character < 0x80 && strchr("<>:\"|?*", (int)character)) {
            return "allows none of < > : \" | ? * in a name";
        }
    }
    return NULL;
}

/* Runs of capital letters: the first and last, the step from one to the next, and how far on each
 * one's small letter lies. */
static const struct {
    uint32_t first, last, step, distance;
} CAPITALS[] = {
    {'A', 'Z', 1, 32},     {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},    {0x100, 0x12e, 2, 1},
    {0x132, 0x136, 2, 1},  {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},   {0x179, 0x17d, 2, 1},
    {0x391, 0x3ab, 1, 32}, {0x400, 0x40f, 1, 80}, {0x410, 0x42f, 1, 32},  {0x460, 0x480, 2, 1},
    {0x48a, 0x4be, 2, 1},  {0x4d0, 0x52e, 2, 1},  {0x1e00, 0x1e94, 2, 1}, {0x1ea0, 0x1efe, 2, 1},
};

static uint32_t take_as_small(Bytes *text) {
    uint32_t character = utf8_next(text);
    for (size_t i = 0; i < COUNT_OF(CAPITALS) && character >= CAPITALS[i].first; i++) {
        bool in_step = (character - CAPITALS[i].first) % CAPITALS[i].step == 0;
        if (character <= CAPITALS[i].last && in_step) return character + CAPITALS[i].distance;
    }
    return character;
}

int file_name_compare(Bytes a, Bytes b) {
    while (a.size > 0 && b.size > 0) {
        uint32_t one = take_as_small(&a), other = take_as_small(&b);
        if (one != other) return one < other ? -1 : 1;
    }
    return (a.size > 0) - (b.size > 0);
}
