#include "formats/tile_flags.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/fields.h"
#include "gfx/tilemap.h"

#include <stdlib.h>
#include <string.h>

enum {
    FLAGS_VERSION = 1,
    MAX_SPRITES = (MAX_IMAGE_SIDE / TILE_SIZE) * (MAX_IMAGE_SIDE / TILE_SIZE),
};

typedef struct {
    TileFlags *flags;
    bool used[TILE_FLAG_COUNT];
    /* For each flag and first sprite, one past the last sprite of its longest range. Ranges are
     * filled in at the end, so that a long file of overlapping ones stays quick. */
    int32_t *range_ends[TILE_FLAG_COUNT];
} Parser;

int tile_flags_named(const TileFlags *flags, Bytes name) {
    for (int flag = 0; name.size > 0 && flag < TILE_FLAG_COUNT; flag++) {
        if (bytes_is(name, flags->names[flag])) return flag;
    }
    return -1;
}

static bool name_flag(Parser *parser, Bytes name, int *flag, Error *error) {
    if (name.size > TILE_FLAG_NAME_MAX || memchr(name.data, '\0', name.size)) {
        return error_set(error, "a flag's name is text of at most %d bytes", TILE_FLAG_NAME_MAX);
    }
    int known = tile_flags_named(parser->flags, name);
    if (known >= 0 && *flag >= 0 && known != *flag) {
        return error_set(error, "%s is already flag %d", field_quote(name).text, known);
    }
    if (known >= 0) {
        *flag = known;
        return true;
    }
    for (int next = 0; *flag < 0; next++) {
        if (next == TILE_FLAG_COUNT) {
            return error_set(error, "over the limit of %d flags", TILE_FLAG_COUNT);
        }
        if (!parser->used[next]) *flag = next;
    }
    char *stored = parser->flags->names[*flag];
    if (*stored) return error_set(error, "flag %d is already named \"%s\"", *flag, stored);
    memcpy(stored, name.data, name.size);
    return true;
}

/* "3", "water" or "3 water". */
static bool parse_flag(Parser *parser, Bytes head, int *flag, Error *error) {
    Bytes rest = head, word;
    int64_t number;
    *flag = -1;
    if (!text_next_word(&rest, &word)) return error_set(error, "a flag must come before the ':'");
    if (text_to_integer(word, &number)) {
        if (number < 0 || number >= TILE_FLAG_COUNT) {
            return error_set(error, "flags are numbered from 0 to %d", TILE_FLAG_COUNT - 1);
        }
        *flag = (int)number;
        head = text_trim(rest);
    }
    if (head.size > 0 && !name_flag(parser, head, flag, error)) return false;
    parser->used[*flag] = true;
    return true;
}

/* "7" or "1-4". */
static bool parse_range(Parser *parser, int flag, Bytes word, Error *error) {
    char dash;
    Bytes rest = word, start = field_take(&rest, "-", &dash);
    int64_t first, last;
    if (!text_to_integer(start, &first) || !text_to_integer(dash ? rest : start, &last) ||
        first > last || last >= MAX_SPRITES) {
        return error_set(error, "%s is not a sprite number below %d, or a range like 1-4",
                         field_quote(word).text, MAX_SPRITES);
    }
    if (!parser->range_ends[flag]) {
        parser->range_ends[flag] = memory_alloc(MAX_SPRITES, sizeof(int32_t));
    }
    int32_t *end = &parser->range_ends[flag][first];
    *end = int_max(*end, (int)last + 1);
    if ((size_t)*end > parser->flags->count) parser->flags->count = (size_t)*end;
    return true;
}

static bool parse_version(Bytes line, Error *error) {
    Bytes rest = line, word;
    int64_t version;
    if (!text_next_word(&rest, &word) || !text_is_word(word, "version") ||
        !text_to_integer(text_trim(rest), &version) || version < 1) {
        return error_set(error, "%s should be a flag and its sprites, like \"solid: 1-4 9\"",
                         field_quote(line).text);
    }
    return version <= FLAGS_VERSION || error_set(error, "this file needs a newer version of Cairn");
}

static bool parse_line(Parser *parser, Bytes line, Error *error) {
    line = field_take(&line, "#", NULL);
    if (line.size == 0) return true;
    char colon;
    Bytes head = field_take(&line, ":", &colon);
    if (!colon) return parse_version(head, error);
    int flag;
    if (!parse_flag(parser, head, &flag, error)) return false;
    while (line.size > 0) {
        Bytes group = field_take(&line, ",", NULL);
        for (Bytes word; text_next_word(&group, &word);) {
            if (!parse_range(parser, flag, word, error)) return false;
        }
    }
    return true;
}

static void fill_ranges(TileFlags *flags, int flag, const int32_t *range_ends) {
    int end = 0;
    for (size_t sprite = 0; sprite < flags->count; sprite++) {
        end = int_max(end, range_ends[sprite]);
        if ((int)sprite < end) flags->bits[sprite] |= (uint8_t)(1 << flag);
    }
}

bool tile_flags_parse(const char *name, Bytes text, TileFlags *flags, Error *error) {
    *flags = (TileFlags){0};
    Parser parser = {.flags = flags};
    TextLines lines = text_lines(text);
    bool ok = true;
    for (Bytes line; ok && text_next_line(&lines, &line);) ok = parse_line(&parser, line, error);

    if (ok) flags->bits = memory_alloc(flags->count + 1, 1);
    for (int flag = 0; flag < TILE_FLAG_COUNT; flag++) {
        if (ok && parser.range_ends[flag]) fill_ranges(flags, flag, parser.range_ends[flag]);
        free(parser.range_ends[flag]);
    }
    if (ok) return true;
    *flags = (TileFlags){0};
    return error_set(error, "%s:%d: %s", name, lines.number, error->message);
}
