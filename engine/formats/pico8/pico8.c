#include "formats/pico8/pico8.h"

#include "base/text.h"
#include "formats/pico8/code.h"
#include "formats/png.h"
#include "formats/png_chunks.h"

#include <assert.h>
#include <stdlib.h>

enum { CODE_AT = 0x4300, VERSION_AT = 0x8000, LABEL_LEFT = 16, LABEL_TOP = 24 };
static_assert(sizeof(Pico8Memory) == CODE_AT, "the struct has PICO-8's layout");

const Palette PICO8_PALETTE = {
    2 * PICO8_COLORS,
    {{0x00, 0x00, 0x00}, {0x1d, 0x2b, 0x53}, {0x7e, 0x25, 0x53}, {0x00, 0x87, 0x51},
     {0xab, 0x52, 0x36}, {0x5f, 0x57, 0x4f}, {0xc2, 0xc3, 0xc7}, {0xff, 0xf1, 0xe8},
     {0xff, 0x00, 0x4d}, {0xff, 0xa3, 0x00}, {0xff, 0xec, 0x27}, {0x00, 0xe4, 0x36},
     {0x29, 0xad, 0xff}, {0x83, 0x76, 0x9c}, {0xff, 0x77, 0xa8}, {0xff, 0xcc, 0xaa},
     {0x29, 0x18, 0x14}, {0x11, 0x1d, 0x35}, {0x42, 0x21, 0x36}, {0x12, 0x53, 0x59},
     {0x74, 0x2f, 0x29}, {0x49, 0x33, 0x3b}, {0xa2, 0x88, 0x79}, {0xf3, 0xef, 0x7d},
     {0xbe, 0x12, 0x50}, {0xff, 0x6c, 0x24}, {0xa8, 0xe7, 0x2e}, {0x00, 0xb5, 0x43},
     {0x06, 0x5a, 0xb5}, {0x75, 0x46, 0x65}, {0xff, 0x6e, 0x59}, {0xff, 0x9d, 0x81}},
};

void pico8_free(Pico8Cart *cart) {
    buffer_free(&cart->code);
    buffer_free(&cart->remarks);
}

void pico8_remark(Pico8Cart *cart, const char *format, ...) {
    Error line;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&line, format, arguments);
    va_end(arguments);
    if (!bytes_find(buffer_bytes(&cart->remarks), line.message))
        buffer_format(&cart->remarks, "%s\n", line.message);
}

/* ---- The picture ---- */

/* Each pixel holds a byte, in the lowest two bits of its channels. */
static uint8_t hidden_byte(const Picture *picture, int at) {
    Rgba c = picture_pixel(picture, at % PICO8_PICTURE_WIDTH, at / PICO8_PICTURE_WIDTH);
    return (uint8_t)((c.a & 3) << 6 | (c.r & 3) << 4 | (c.g & 3) << 2 | (c.b & 3));
}

static bool read_picture(Bytes file, Pico8Cart *cart, Error *error) {
    if (!png_has_size(file, PICO8_PICTURE_WIDTH, PICO8_PICTURE_HEIGHT)) {
        return error_set(
            error, "not a PICO-8 cart, which is a picture of %d x %d; resizing one loses the cart",
            PICO8_PICTURE_WIDTH, PICO8_PICTURE_HEIGHT);
    }
    Picture picture;
    if (!png_decode(file, &picture, error)) return false;
    uint8_t bytes[VERSION_AT + 1];
    for (int at = 0; at <= VERSION_AT; at++) bytes[at] = hidden_byte(&picture, at);
    for (int at = 0; at < PICO8_SIDE * PICO8_SIDE; at++) {
        Rgba c = picture_pixel(&picture, LABEL_LEFT + at % PICO8_SIDE, LABEL_TOP + at / PICO8_SIDE);
        cart->label[at] = palette_nearest(&PICO8_PALETTE, (Rgb){c.r, c.g, c.b});
    }
    free(picture.pixels);
    /* An opaque pixel gives 192 or more, which is no version of PICO-8's. */
    if (bytes[VERSION_AT] >= 192) {
        return error_set(error, "the picture has no PICO-8 cart in it; if an image editor or a web "
                                "site has re-saved it, get the original file");
    }
    cart->has_label = true;
    memcpy(&cart->memory, bytes, CODE_AT);
    return pico8_code_unpack((Bytes){bytes + CODE_AT, VERSION_AT - CODE_AT}, &cart->code) ||
           error_set(error, "the cart is damaged: its code does not unpack");
}

/* ---- The text ---- */

enum { LONGEST_ROW = 2 * PICO8_SIDE, NOTE_DIGITS = 5, SOUND_HEAD_DIGITS = 8 };

/* Each takes the values of a row's digits, with zeros for any that it lacks. */
typedef void RowReader(Pico8Cart *cart, int row, const uint8_t *digits);

static void join_pairs(const uint8_t *digits, int count, uint8_t *bytes) {
    for (int i = 0; i < count; i++, digits += 2) bytes[i] = (uint8_t)(digits[0] << 4 | digits[1]);
}

static void read_pixels(Pico8Cart *cart, int row, const uint8_t *digits) {
    for (int x = 0; x < PICO8_SIDE; x += 2)
        cart->memory.sheet[(row * PICO8_SIDE + x) / 2] = (uint8_t)(digits[x + 1] << 4 | digits[x]);
}

static void read_label(Pico8Cart *cart, int row, const uint8_t *digits) {
    memcpy(&cart->label[row * PICO8_SIDE], digits, PICO8_SIDE);
    cart->has_label = true;
}

static void read_flags(Pico8Cart *cart, int row, const uint8_t *digits) {
    join_pairs(digits, PICO8_SIDE, &cart->memory.flags[row * PICO8_SIDE]);
}

static void read_cells(Pico8Cart *cart, int row, const uint8_t *digits) {
    join_pairs(digits, PICO8_SIDE, &cart->memory.map[row * PICO8_SIDE]);
}

/* A note is two digits of pitch, and one each of wave, volume and effect. */
static void read_sound(Pico8Cart *cart, int row, const uint8_t *digits) {
    uint8_t head[SOUND_HEAD_DIGITS / 2];
    join_pairs(digits, sizeof head, head);
    Pico8Sound *sound = &cart->memory.sounds[row];
    *sound = (Pico8Sound){.filters = head[0], head[1], head[2], head[3]};
    for (int i = 0; i < PICO8_NOTES; i++) {
        const uint8_t *note = &digits[SOUND_HEAD_DIGITS + i * NOTE_DIGITS];
        int bits = (note[0] & 3) << 4 | note[1] | (note[2] & 7) << 6 | (note[3] & 7) << 9 |
                   (note[4] & 7) << 12 | (note[2] & 8) << 12;
        sound->notes[i][0] = (uint8_t)bits;
        sound->notes[i][1] = (uint8_t)(bits >> 8);
    }
}

static void read_pattern(Pico8Cart *cart, int row, const uint8_t *digits) {
    uint8_t bytes[1 + PICO8_CHANNELS];
    join_pairs(digits, sizeof bytes, bytes);
    for (int i = 0; i < PICO8_CHANNELS; i++) {
        int mark = bytes[0] >> i & 1 ? PICO8_PATTERN_MARK : 0;
        cart->memory.patterns[row][i] = (uint8_t)((bytes[1 + i] & ~PICO8_PATTERN_MARK) | mark);
    }
}

typedef struct {
    const char *heading;
    RowReader *read;
    int rows, width, base;
} Section;

static const Section CODE = {"__lua__"}, UNKNOWN = {""};
static const Section SECTIONS[] = {
    {"__gfx__", read_pixels, PICO8_SIDE, PICO8_SIDE, 16},
    {"__label__", read_label, PICO8_SIDE, PICO8_SIDE, 32},
    {"__gff__", read_flags, 2, LONGEST_ROW, 16},
    {"__map__", read_cells, 32, LONGEST_ROW, 16},
    {"__sfx__", read_sound, PICO8_SOUNDS, SOUND_HEAD_DIGITS + (PICO8_NOTES * NOTE_DIGITS), 16},
    {"__music__", read_pattern, PICO8_PATTERNS, 2 + 2 * PICO8_CHANNELS, 16},
};

/* NULL if the line is no heading. Code may well have a name such as __index__ on a line. */
static const Section *section_headed(Bytes line, const Section *current) {
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (bytes_is(line, SECTIONS[i].heading)) return &SECTIONS[i];
    }
    if (bytes_is(line, CODE.heading)) return &CODE;
    return bytes_start_with(line, current == &CODE ? "__meta:" : "__") ? &UNKNOWN : NULL;
}

static bool read_row(Pico8Cart *cart, const Section *section, int row, Bytes line, Error *error) {
    static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuv";
    if (row == section->rows)
        return error_set(error, "%s has more than its %d rows", section->heading, section->rows);
    uint8_t digits[LONGEST_ROW] = {0};
    int count = 0;
    for (const uint8_t *at = line.data; at < line.data + line.size; at++) {
        if (*at == ' ') continue;
        int letter = *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at;
        const char *digit = memchr(DIGITS, letter, (size_t)section->base);
        if (!digit)
            return error_set(error, "a row of %s has a character that is no digit",
                             section->heading);
        if (count == section->width)
            return error_set(error, "a row of %s has more than %d digits", section->heading, count);
        digits[count++] = (uint8_t)(digit - DIGITS);
    }
    if (count < section->width)
        pico8_remark(cart, "%s has a short row, which is filled with zeros.", section->heading);
    section->read(cart, row, digits);
    return true;
}

/* PICO-8 leaves out the sounds and patterns at the end that are as it makes them. */
static void set_defaults(Pico8Memory *memory) {
    enum { USUAL_SPEED = 16 };
    memset(memory->patterns, PICO8_CHANNEL_OFF, sizeof memory->patterns);
    for (int i = 0; i < PICO8_SOUNDS; i++) memory->sounds[i].speed = USUAL_SPEED;
}

static bool read_text(const char *name, Bytes text, Pico8Cart *cart, Error *error) {
    TextLines lines = text_lines(text);
    Bytes line;
    if (!text_next_line(&lines, &line) || !text_opens_with(text_trim(line), "pico-8 cartridge"))
        return error_set(error, "%s: not a PICO-8 cart, which is a .p8 or .p8.png file", name);
    set_defaults(&cart->memory);
    const Section *section = &UNKNOWN;
    for (int row = 0; text_next_line(&lines, &line);) {
        Bytes trimmed = text_trim(line);
        const Section *next = section_headed(trimmed, section);
        if (next) {
            if (next == &UNKNOWN)
                pico8_remark(
                    cart,
                    "Sections that are not PICO-8's own assets, such as __meta__, are left out.");
            section = next;
            row = 0;
        } else if (section == &CODE) {
            buffer_append(&cart->code, line.data, line.size);
            buffer_format(&cart->code, "\n");
        } else if (section->read && trimmed.size > 0 &&
                   !read_row(cart, section, row++, trimmed, error)) {
            return error_set(error, "%s:%d: %s", name, lines.number, error->message);
        }
    }
    return true;
}

bool pico8_read(const char *name, Bytes file, Pico8Cart *cart, Error *error) {
    if (png_has_signature(file))
        return read_picture(file, cart, error) || error_set(error, "%s: %s", name, error->message);
    Buffer converted = {0};
    bool ok = read_text(name, text_to_utf8(file, &converted), cart, error);
    buffer_free(&converted);
    return ok;
}
