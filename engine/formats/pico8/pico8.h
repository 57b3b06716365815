/* Reading a PICO-8 cart, as text (.p8) or hidden in a picture (.p8.png). Both hold the same memory,
 * which is laid out as PICO-8's manual has it. */
#pragma once

#include "formats/picture.h"

enum {
    PICO8_MAX_FILE_BYTES = 2 * 1024 * 1024,
    PICO8_PICTURE_WIDTH = 160,
    PICO8_PICTURE_HEIGHT = 205,
    PICO8_SIDE = 128, /* of the sheet and the label in pixels, and the map's width in cells */
    PICO8_COLORS = 16,
    PICO8_SPRITES = 256,
    PICO8_SOUNDS = 64,
    PICO8_NOTES = 32, /* in a sound */
    PICO8_PATTERNS = 64,
    PICO8_CHANNELS = 4,
};

/* For whoever tries to play one. */
#define PICO8_ADVICE                                                                            \
    "a PICO-8 cart, which Cairn does not run; 'cairn import FILE DIR' makes a cart of its art " \
    "and sound"

/* The sheet's lower half is also the map's. */
typedef struct {
    uint8_t sheet[PICO8_SIDE * PICO8_SIDE / 2]; /* the left pixel is in the low bits */
    uint8_t map[PICO8_SIDE * 32];
    uint8_t flags[PICO8_SPRITES];
    uint8_t patterns[PICO8_PATTERNS][PICO8_CHANNELS];
    struct Pico8Sound {
        uint8_t notes[PICO8_NOTES][2];
        uint8_t filters, speed, loop_start, loop_end;
    } sounds[PICO8_SOUNDS];
} Pico8Memory;

typedef struct Pico8Sound Pico8Sound;

/* The bits of a pattern's bytes. Each of the first three bytes has a mark of its own. */
enum { PICO8_CHANNEL_OFF = 0x40, PICO8_PATTERN_MARK = 0x80 };

/* Starts as {0}. */
typedef struct {
    Pico8Memory memory;
    uint8_t label[PICO8_SIDE * PICO8_SIDE];
    bool has_label;
    Buffer code;    /* as UTF-8 */
    Buffer remarks; /* a line for each thing that is left behind or changed */
} Pico8Cart;

/* The usual colours, and then the 16 hidden ones that a label may have. */
extern const Palette PICO8_PALETTE;

/* `name` is for errors. The caller frees the cart in any case. */
bool pico8_read(const char *name, Bytes file, Pico8Cart *cart, Error *error);
void pico8_free(Pico8Cart *cart);

/* Adds a line to the remarks, unless they have it. */
void pico8_remark(Pico8Cart *cart, const char *format, ...) PRINTF_LIKE(2, 3);
