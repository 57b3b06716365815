#include "formats/palette_file.h"

#include "base/text.h"
#include "formats/fields.h"

enum { HEX_DIGITS = 6 };

typedef enum { LINE_COLOR, LINE_SKIPPED, LINE_BAD } LineKind;

/* "ff8000" or "#FF8000", with an optional comment after ';'. */
static LineKind parse_hex(Bytes line, Rgb *color) {
    line = field_take(&line, ";", NULL);
    if (line.size == 0) return LINE_SKIPPED;
    if (line.data[0] == '#') line = bytes_after(line, 1);
    if (line.size != HEX_DIGITS) return LINE_BAD;
    uint32_t value = 0;
    for (size_t i = 0; i < line.size; i++) {
        int digit = text_hex_digit(line.data[i]);
        if (digit < 0) return LINE_BAD;
        value = value << 4 | (uint32_t)digit;
    }
    *color = (Rgb){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value};
    return LINE_COLOR;
}

/* "255 128 0", then anything, such as an alpha or a name. */
static LineKind parse_gpl(Bytes line, Rgb *color) {
    if (line.size == 0 || line.data[0] == '#' || text_is_word(line, "GIMP Palette")) {
        return LINE_SKIPPED;
    }
    Bytes rest = line, key = field_take(&rest, ":", NULL);
    if (text_is_word(key, "Name") || text_is_word(key, "Columns") ||
        text_is_word(key, "Channels")) {
        return LINE_SKIPPED;
    }
    int64_t values[3];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Bytes word;
        if (!text_next_word(&line, &word) || !text_to_integer(word, &values[i]) || values[i] < 0 ||
            values[i] > UINT8_MAX) {
            return LINE_BAD;
        }
    }
    *color = (Rgb){(uint8_t)values[0], (uint8_t)values[1], (uint8_t)values[2]};
    return LINE_COLOR;
}

bool palette_file_parse(const char *name, Bytes text, Palette *palette, Buffer *warnings,
                        Error *error) {
    bool gpl = text_ends_with(name, ".gpl");
    *palette = (Palette){0};
    int dropped_line = 0;
    TextLines lines = text_lines(text);
    for (Bytes line; text_next_line(&lines, &line);) {
        line = text_trim(line);
        Rgb color;
        LineKind kind = gpl ? parse_gpl(line, &color) : parse_hex(line, &color);
        if (kind == LINE_SKIPPED) continue;
        if (kind == LINE_BAD) {
            return error_set(error, "%s:%d: %s is not a colour: write %s", name, lines.number,
                             field_quote(line).text,
                             gpl ? "three numbers from 0 to 255" : "six hex digits, like ff8000");
        }
        if (dropped_line) {
            return error_set(error, "%s:%d: the palette is over the limit of %d colours", name,
                             lines.number, PALETTE_MAX);
        }
        if (palette->count == PALETTE_MAX) dropped_line = lines.number;
        if (!dropped_line) palette->colors[palette->count++] = color;
    }
    if (dropped_line && warnings) {
        buffer_format(
            warnings,
            "%s:%d: the last of its 256 colours is left out, as colour 255 means transparent\n",
            name, dropped_line);
    }
    return palette->count > 0 || error_set(error, "%s: the palette has no colours", name);
}
