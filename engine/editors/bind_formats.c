/* The cart's own parsers, so that the editors read each file exactly as the game does. */
#include "audio/draft.h"
#include "base/hash.h"
#include "editors/bindings.h"
#include "editors/image_patch.h"
#include "editors/map_patch.h"
#include "formats/aseprite.h"
#include "formats/cart_names.h"
#include "formats/map_file.h"
#include "formats/palette_file.h"
#include "formats/png.h"
#include "script/modules.h"

#include <stdlib.h>

static int api_formats_role(lua_State *L) {
    static const char *const NAMES[] = {
        [ROLE_TEST] = "test",        [ROLE_CODE] = "code",           [ROLE_IMAGE] = "image",
        [ROLE_MAP] = "map",          [ROLE_FLAGS] = "flags",         [ROLE_SOUND] = "score",
        [ROLE_PALETTE] = "palette",  [ROLE_ANIMATION] = "animation", [ROLE_FRAMES] = "frames",
        [ROLE_SAMPLE] = "recording",
    };
    const char *name = arg_c_string(L, 1);
    Error error;
    bool ok = cart_name_check(name, &error);
    if (ok && (cart_role(name) == ROLE_NONE || selection_ignores(name, false, (Bytes){0}))) {
        ok = error_set(&error, "%s: a cart would not read a file of that name", name);
    }
    if (!ok) return push_failure(L, &error);
    CartRole role = cart_role(name);
    lua_pushstring(L, role < COUNT_OF(NAMES) && NAMES[role] ? NAMES[role] : "foreign");
    return 1;
}

static int api_formats_check_new_name(lua_State *L) {
    Error error;
    return push_outcome(L, cart_name_check_portable(arg_c_string(L, 1), &error), &error);
}

static int api_formats_read_palette(lua_State *L) {
    Palette palette;
    Error error;
    if (!palette_file_parse(arg_c_string(L, 1), arg_string(L, 2), &palette, NULL, &error)) {
        return push_failure(L, &error);
    }
    return push_palette(L, &palette);
}

static int api_formats_sheet_palette(lua_State *L) {
    Palette palette = palette_default();
    Picture picture;
    Error ignored;
    if (!lua_isnoneornil(L, 1) && png_decode(arg_string(L, 1), &picture, &ignored)) {
        if (picture.color_count > 0) palette = picture_palette(&picture);
        free(picture.pixels);
    }
    return push_palette(L, &palette);
}

static int api_formats_read_image(lua_State *L) {
    Palette palette = arg_palette(L, 2);
    Picture picture;
    Error error;
    if (!(lua_toboolean(L, 3) ? aseprite_decode : png_decode)(arg_string(L, 1), &picture, &error))
        return push_failure(L, &error);
    raster_put_picture(push_raster(L, picture.width, picture.height), &picture, &palette, 0, 0);
    free(picture.pixels);
    return 1;
}

static int api_formats_write_image(lua_State *L) {
    Palette palette = arg_palette(L, 2),
            old_palette = arg_palette(L, lua_isnoneornil(L, 4) ? 2 : 4);
    ImageOriginal original = {arg_string(L, 3), lua_isnoneornil(L, 4) ? NULL : &old_palette};
    Buffer file = {0};
    image_patch(arg_raster(L, 1), &palette, original, &file);
    return push_buffer(L, &file);
}

static int api_formats_read_map(lua_State *L) {
    TileMap map;
    Error error;
    bool ok = map_file_parse(arg_c_string(L, 1), arg_string(L, 2), &map, &error);
    if (ok) push_cells(L, map);
    free(map.tiles);
    return ok ? 1 : push_failure(L, &error);
}

static int api_formats_write_map(lua_State *L) {
    Buffer text = {0};
    map_patch(arg_raster(L, 1), arg_raster(L, 2), arg_string(L, 3), &text);
    return push_buffer(L, &text);
}

static int api_formats_read_flags(lua_State *L) {
    TileFlags flags;
    Error error;
    if (!tile_flags_parse(arg_c_string(L, 1), arg_string(L, 2), &flags, &error)) {
        return push_failure(L, &error);
    }
    lua_newtable(L);
    for (int i = 0; i < TILE_FLAG_COUNT; i++) {
        lua_pushstring(L, flags.names[i]);
        lua_rawseti(L, -2, i);
    }
    push_bytes(L, (Bytes){flags.bits, flags.count});
    free(flags.bits);
    return 2;
}

static void call_listener(void *L, const ScoreReport *report) {
    lua_pushvalue(L, 3);
    lua_pushstring(L, report->what);
    if (!report->text.data) {
        push_plain_number(L, report->number);
    } else {
        report->text.size > 0 ? (void)push_bytes(L, report->text) : lua_pushnil(L);
    }
    lua_pushinteger(L, report->line);
    lua_pushinteger(L, report->column);
    lua_call(L, 4, 0);
}

static int api_formats_check_score(lua_State *L) {
    const char *name = arg_c_string(L, 1);
    Bytes text = arg_string(L, 2);
    if (!sound_bank_takes(name)) arg_error(L, 1, "must name a sound or a tune");
    SoundBank *bank = sound_bank_create();
    sound_bank_borrow_samples(bank, NULL);
    if (lua_isfunction(L, 3)) bank->listen = call_listener, bank->listener = L;
    Error error;
    bool ok = sound_bank_add(bank, name, text, &error);
    sound_bank_destroy(bank);
    return push_outcome(L, ok, &error);
}

static double default_number(const Setting *setting, const Field *field) {
    if (field->slider.is_cutoff) return field->slider.high;
    const void *defaults =
        setting->scope == OF_INSTRUMENT ? (const void *)&DEFAULT_INSTRUMENT : &DEFAULT_HEADER;
    return *(const float *)((const char *)defaults + field->offset) * field->unit;
}

static double start_number(const Setting *setting, const Field *field) {
    return field->slider.start != 0 ? field->slider.start : default_number(setting, field);
}

/* Pushes a Control, as score/model.lua describes it. */
static void push_control(lua_State *L, const Setting *setting, int index) {
    const Field *field = &setting->fields[index];
    lua_newtable(L);
    for (int i = 0; i < int_max(setting->required, index); i++) {
        push_plain_number(L, start_number(setting, &setting->fields[i]));
        append_item(L);
    }
    set_string(L, "key", setting->fields[0].what);
    set_integer(L, "index", index + 1);
    set_number(L, "usual", (index == 0 ? default_number : start_number)(setting, field));
    set_boolean(L, "isEffect", field->slider.is_effect);
    set_boolean(L, "isCutoff", field->slider.is_cutoff);
    set_string(L, "label", field->slider.label);
    set_string(L, "hint", field->slider.hint);
    set_number(L, "low", field->slider.low);
    set_number(L, "high", field->slider.high);
    set_number(L, "step", field->slider.step != 0 ? field->slider.step : 1);
}

static void set_controls(lua_State *L, const char *name, Scope scope) {
    lua_newtable(L);
    for (const Setting *setting = SCORE_SETTINGS; setting->fields[0].what; setting++) {
        if ((setting->scope == OF_TUNE_TOP ? OF_TUNE : setting->scope) != scope) continue;
        for (int i = 0; i < (int)COUNT_OF(setting->fields); i++) {
            if (!setting->fields[i].slider.label) continue;
            push_control(L, setting, i);
            lua_pushvalue(L, -1);
            lua_setfield(L, -3, setting->fields[i].what);
            append_item(L);
        }
    }
    lua_setfield(L, -2, name);
}

static int api_formats_score_grammar(lua_State *L) {
    lua_newtable(L);
    set_controls(L, "instrument", OF_INSTRUMENT);
    set_controls(L, "sound", OF_SOUND);
    set_controls(L, "tune", OF_TUNE);
    set_string(L, "waves", WAVE_NAME_LIST);
    set_integer(L, "usualWave", DEFAULT_INSTRUMENT.wave + 1);
    set_integer(L, "fullLevel", FULL_LEVEL);
    set_integer(L, "layers", MAX_LAYERS);
    set_integer(L, "channels", MAX_CHANNELS);
    set_integer(L, "chordDigits", MAX_CHORD);
    return 1;
}

static int api_formats_pitch(lua_State *L) {
    float pitch;
    if (!pitch_from_name(arg_string(L, 1), &pitch)) return 0;
    push_plain_number(L, pitch);
    return 1;
}

static int compile(lua_State *L) {
    modules_compile(L, lua_touserdata(L, 1));
    return 0;
}

static int api_formats_check_code(lua_State *L) {
    Bytes text = arg_string(L, 2);
    CartFile file = {.name = (char *)arg_c_string(L, 1),
                     .data = {(uint8_t *)text.data, text.size, 0}};
    lua_pushcfunction(L, compile);
    lua_pushlightuserdata(L, &file);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK) return push_outcome(L, true, NULL);
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

static int api_formats_text(lua_State *L) {
    Buffer storage = {0};
    push_bytes(L, text_without_bom(text_to_utf8(arg_string(L, 1), &storage)));
    buffer_free(&storage);
    return 1;
}

static int api_formats_hash(lua_State *L) {
    Bytes data = arg_string(L, 1);
    uint64_t before = (uint64_t)luaL_optinteger(L, 2, (lua_Integer)HASH_START);
    lua_pushinteger(L, (lua_Integer)hash_bytes(before, data.data, data.size));
    return 1;
}

const ApiEntry FORMAT_ENTRIES[] = {
    {"formats.role", api_formats_role, "name: string", "string?, string?",
     "What a file of that name is for, or why a cart cannot have it."},
    {"formats.checkNewName", api_formats_check_new_name, "name: string", "boolean?, string?",
     "Whether every system can hold a file of that name, or else why not."},
    {"formats.text", api_formats_text, "bytes: string", "string",
     "A text file as UTF-8 with no byte-order mark."},
    {"formats.hash", api_formats_hash, "bytes: string, before?: integer", "integer",
     "Tells contents apart. It can go on from the hash of what came before."},
    {"formats.readPalette", api_formats_read_palette, "name: string, text: string",
     "string?, string?", "A palette file's colours, three bytes each, or what is wrong with it."},
    {"formats.sheetPalette", api_formats_sheet_palette, "png?: string", "string",
     "The colours of a cart with this sprites.png and no palette file."},
    {"formats.readImage", api_formats_read_image,
     "png: string, palette: string, isAseprite?: boolean", "Raster?, string?",
     "An image, or what is wrong with it."},
    {"formats.writeImage", api_formats_write_image,
     "image: Raster, palette: string, oldPng: string, oldPalette?: string", "string",
     "A PNG that keeps the old one's unedited pixels; with no old palette, those in this one."},
    {"formats.readMap", api_formats_read_map, "name: string, text: string", "Raster?, string?",
     "A map, or what is wrong with it."},
    {"formats.writeMap", api_formats_write_map, "map: Raster, oldMap: Raster, oldText: string",
     "string", "Text that keeps the old map's unedited cells."},
    {"formats.readFlags", api_formats_read_flags, "name: string, text: string",
     "table<integer,string>?, string",
     "The flags' names and a byte for each sprite, or what is wrong with the file."},
    {"formats.checkCode", api_formats_check_code, "name: string, text: string", "boolean?, string?",
     "Whether Lua compiles, or else why not."},
    {"formats.checkScore", api_formats_check_score, "name: string, text: string, listen?: function",
     "boolean?, string?",
     "Whether a sound or tune compiles, or else why not. Tells what it reads."},
    {"formats.scoreGrammar", api_formats_score_grammar, "", "table",
     "The sliders for the settings of sounds and tunes, their waves, and their limits."},
    {"formats.pitch", api_formats_pitch, "name: string", "integer?", "That of a note such as C#4."},
    {0},
};
