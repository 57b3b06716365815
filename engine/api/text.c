/* Text and fonts. */
#include "api/text.h"

#include "api/draw_args.h"
#include "api/images.h"
#include "base/hash.h"
#include "base/text.h"
#include "gfx/font_sheet.h"
#include "script/values.h"

#include <math.h>

#define ASCII_CHARACTERS                                                  \
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`" \
    "abcdefghijklmnopqrstuvwxyz{|}~"

enum { MAX_WRAP_WIDTH = 1 << 30, FIRST_PRINTABLE = 0xa0 /* after ASCII */ };

/* Its user values keep its image and its string of characters alive. */
typedef struct FontObject {
    Font font;
    FontSheet sheet;
    const ImageObject *image;
    uint64_t measured_hash; /* the image's, when the glyphs were found in it */
    Glyph glyphs[];
} FontObject;

static void measure_font(FontObject *object) {
    font_from_sheet(&object->font, object->glyphs, &object->sheet);
    object->measured_hash = object->image->hash;
}

static const Font *current_font(lua_State *L) {
    Machine *machine = machine_of(L);
    FontObject *object = machine->cart_font;
    if (!object) return machine->mono_font ? &FONT_MONO : &FONT_DEFAULT;
    if (object->measured_hash != object->image->hash) measure_font(object); /* it was reloaded */
    return &object->font;
}

/* A number is replaced on the stack by its text. */
static Bytes arg_text(lua_State *L, int index) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER && !lua_isinteger(L, index)) {
        int whole;
        lua_Integer integer = lua_tointegerx(L, index, &whole);
        if (whole) {
            lua_pushinteger(L, integer);
        } else if (isnan(lua_tonumber(L, index))) {
            lua_pushliteral(L, "nan"); /* whose sign differs between processors */
        } else {
            lua_pushvalue(L, index);
        }
        lua_replace(L, index);
    } else if (type != LUA_TNUMBER && type != LUA_TSTRING) {
        arg_type_error(L, index, "a string or a number");
    }
    return to_bytes(L, index);
}

static TextStyle arg_style(lua_State *L, int index) {
    enum { ALIGN = 1, WIDTH = 2, SCALE = 4, OUTLINE = 8, SHADOW = 16, LINE_HEIGHT = 32 };
    static const char *const NAMES[] = {"align",  "width",      "scale", "outline",
                                        "shadow", "lineHeight", NULL};
    static const char *const ALIGNS[] = {"left", "center", "right", NULL};
    TextStyle style = text_style(current_font(L), 0);
    if (!arg_is_passed(L, index)) return style;
    uint32_t given = arg_options(L, index, NAMES);
    if (given & ALIGN) style.align = (Align)option_choice(L, index, "align", ALIGNS);
    if (given & WIDTH) style.wrap_width = option_int(L, index, "width", 1, MAX_WRAP_WIDTH, 0);
    if (given & SCALE) style.scale = option_int(L, index, "scale", 1, TEXT_MAX_SCALE, 1);
    if (given & OUTLINE)
        style.outline = (uint8_t)option_int(L, index, "outline", 0, TRANSPARENT, 0);
    if (given & SHADOW) style.shadow = (uint8_t)option_int(L, index, "shadow", 0, TRANSPARENT, 0);
    if (given & LINE_HEIGHT)
        style.line_height = option_int(L, index, "lineHeight", 1, MAX_IMAGE_SIDE, 0);
    return style;
}

/* Only once, since a language may have thousands of characters. A cart's own font is not checked:
 * its author knows what it holds. */
static void warn_of_missing(lua_State *L, const Font *font, Bytes text) {
    uint32_t missing = machine_of(L)->cart_font ? 0 : font_first_missing(font, text);
    if (LIKELY(!missing)) return;
    bool damaged = missing == UTF8_REPLACEMENT;
    if (!script_first_time(L, bytes_of(damaged ? "text: damaged" : "text: missing"))) return;
    char shown[UTF8_MAX_BYTES + 1] = "";
    if (missing >= FIRST_PRINTABLE) utf8_encode(missing, shown);
    if (damaged) {
        script_warn(L, "text: bytes that are not UTF-8 show as boxes; save the file as UTF-8, and "
                       "cut strings at a utf8.offset");
    } else {
        script_warn(L,
                    "text: the built-in fonts have no '%s' (U+%04X), so it shows as a box; draw "
                    "such characters in an image, and use newFont",
                    shown, (unsigned)missing);
    }
}

static int api_text(lua_State *L) {
    Bytes text = arg_text(L, 1);
    Coord at[2];
    bool finite = arg_coords(L, 2, 2, at);
    uint8_t color = arg_color(L, 4);
    TextStyle style = arg_style(L, 5);
    style.color = color;
    warn_of_missing(L, style.font, text);
    TextSize size =
        finite ? gfx_text(gfx_of(L), &style, text, at[0], at[1]) : font_measure(&style, text);
    return push_pair(L, size.width, size.height);
}

static int api_text_width(lua_State *L) {
    Bytes text = arg_text(L, 1);
    TextStyle style = arg_style(L, 2);
    lua_pushinteger(L, font_measure(&style, text).width);
    return 1;
}

static int api_text_height(lua_State *L) {
    Bytes text = lua_isnoneornil(L, 1) ? bytes_of("") : arg_text(L, 1);
    TextStyle style = arg_style(L, 2);
    lua_pushinteger(L, font_measure(&style, text).height);
    return 1;
}

static int api_text_wrap(lua_State *L) {
    Bytes text = arg_text(L, 1), line;
    TextStyle style = text_style(current_font(L), 0);
    style.wrap_width = arg_int(L, 2, 1, MAX_WRAP_WIDTH);
    lua_newtable(L);
    bool more = true;
    for (lua_Integer number = 1; more; number++) {
        more = font_next_line(&style, &text, &line);
        push_bytes(L, line);
        lua_rawseti(L, -2, number);
    }
    return 1;
}

static int api_font_has(lua_State *L) {
    lua_pushboolean(L, font_has(current_font(L), arg_text(L, 1)));
    return 1;
}

void text_reset_font(lua_State *L) {
    machine_of(L)->cart_font = NULL;
    machine_of(L)->mono_font = false;
    lua_pushliteral(L, "default");
    lua_setfield(L, LUA_REGISTRYINDEX, CURRENT_FONT);
}

static int api_font(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        lua_settop(L, 0);
        lua_pushliteral(L, "default");
    }
    bool named = lua_type(L, 1) == LUA_TSTRING;
    bool mono = named && bytes_is(arg_string(L, 1), "mono");
    if (named && !mono && !bytes_is(arg_string(L, 1), "default")) {
        arg_error(L, 1, "must be \"default\", \"mono\" or a font from newFont");
    }
    machine_of(L)->cart_font = named ? NULL : arg_object(L, 1, "Font");
    machine_of(L)->mono_font = mono;
    lua_getfield(L, LUA_REGISTRYINDEX, CURRENT_FONT);
    lua_pushvalue(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, CURRENT_FONT);
    return 1;
}

static int api_new_font(lua_State *L) {
    static const char *const NAMES[] = {"characters", "proportional", "spacing", "colored", NULL};
    enum { OPTIONS = 4 };
    lua_settop(L, OPTIONS);
    const ImageObject *image = arg_image(L, 1);
    FontSheet sheet = {.image = &image->image};
    sheet.cell_width = arg_int(L, 2, 1, image->image.width);
    sheet.cell_height = arg_int(L, 3, 1, image->image.height);
    arg_options(L, OPTIONS, NAMES);
    sheet.proportional = option_flag(L, OPTIONS, "proportional", false);
    sheet.colored = option_flag(L, OPTIONS, "colored", false);
    sheet.gap =
        option_int(L, OPTIONS, "spacing", -sheet.cell_width, MAX_IMAGE_SIDE, sheet.proportional);
    const char *characters = option_string(L, OPTIONS, "characters", ASCII_CHARACTERS);
    sheet.characters = bytes_of(lua_pushstring(L, characters));
    int count = font_sheet_glyphs(&sheet);
    if (count > MAX_FONT_GLYPHS) api_error(L, "a font has at most %d glyphs", MAX_FONT_GLYPHS);

    FontObject *object = api_new_object(L, "Font", sizeof *object + count * sizeof(Glyph), 2);
    lua_pushvalue(L, -2);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, FONT_IMAGE_SLOT);
    object->sheet = sheet;
    object->image = image;
    measure_font(object);
    return 1;
}

static int api_font_height(lua_State *L) {
    const FontObject *object = arg_object(L, 1, "Font");
    lua_pushinteger(L, object->sheet.cell_height);
    return 1;
}

void text_set_font_image(lua_State *L, int index) {
    FontObject *font = lua_touserdata(L, index);
    font->image = lua_touserdata(L, -1);
    font->sheet.image = &font->image->image;
    font->measured_hash = ~font->image->hash; /* so that it is measured before it is used */
    lua_setiuservalue(L, index, FONT_IMAGE_SLOT);
}

static uint64_t fingerprint(lua_State *L, int index) {
    const FontObject *font = api_to_object(L, index, "Font");
    if (!font) return 0;
    const FontSheet *sheet = &font->sheet;
    const int numbers[] = {sheet->cell_width, sheet->cell_height, sheet->proportional,
                           sheet->colored, sheet->gap};
    uint64_t hash = hash_bytes(image_hash(font->image->image), numbers, sizeof numbers);
    return hash_bytes(hash, sheet->characters.data, sheet->characters.size);
}

static const ApiEntry ENTRIES[] = {
    {"text", api_text, "s: string|number, x: number, y: number, c: number, options?: table",
     "integer, integer", "Draws text from y down, and returns its width and height."},
    {"textWidth", api_text_width, "s: string|number, options?: table", "integer",
     "The width of the widest line, with the gap after its last letter."},
    {"textHeight", api_text_height, "s?: string|number, options?: table", "integer",
     "The height of a line, or of all the lines of s."},
    {"textWrap", api_text_wrap, "s: string|number, width: number", "string[]",
     "The lines that text breaks into at a width."},
    {"font", api_font, "face?: Font|string", "Font|string",
     "Chooses \"default\", \"mono\" or a font from newFont. Returns the one before."},
    {"fontHas", api_font_has, "s: string|number", "boolean",
     "Whether the font in use has every character of s."},
    {"newFont", api_new_font, "img: Image, cellW: number, cellH: number, options?: table", "Font",
     "Makes a font from an image that has a glyph in each cell, along its rows."},
    {"Font:height", api_font_height, "", "integer", "The height of a line in this font."},
    {0},
};

const ApiArea API_TEXT = {
    .title = "Text",
    .introduction =
        "Text is UTF-8, and `\\n` starts a line. A whole number shows without `.0`. The default "
        "font is proportional, in lines of 8 pixels; \"mono\" has cells of 6 x 9. Both have "
        "the Latin, Greek and Cyrillic letters of Europe's languages, their quotes, and "
        "← ↑ → ↓ ◀ ▶ ▲ ▼ ♥ ★ ● ○ ■ □ ◆ ✓ ✗ ♪ … – — • € Ⓐ Ⓑ Ⓧ Ⓨ. Any other character shows as a "
        "box, with a warning.\n\n"
        "| `text` option | Default | Meaning |\n"
        "| --- | --- | --- |\n"
        "| `align` | `\"left\"` | Whether x is each line's `\"left\"`, `\"center\"` or "
        "`\"right\"`. |\n"
        "| `width` | none | Wraps lines at spaces to fit this many pixels. |\n"
        "| `scale` | 1 | A whole number, up to 64. |\n"
        "| `outline`, `shadow` | none | Their colours. They add nothing to the size. |\n"
        "| `lineHeight` | the font's | Pixels from one line to the next. |\n\n"
        "| `newFont` option | Default | Meaning |\n"
        "| --- | --- | --- |\n"
        "| `characters` | ASCII from the space | The character in each cell. A letter that is "
        "missing takes its other case; anything else is a space. |\n"
        "| `proportional` | false | Trims the transparent columns at each side of a glyph. |\n"
        "| `spacing` | 0, or 1 if proportional | Pixels between glyphs. |\n"
        "| `colored` | false | Keeps the image's colours instead of drawing in colour c. |",
    .entries = ENTRIES,
    .fingerprint = fingerprint,
    .open = text_reset_font,
};
