/* Animations, read and timed exactly as the game does. documents/frames.lua describes the tables.
 */
#include "base/memory.h"
#include "editors/bindings.h"
#include "formats/aseprite.h"
#include "formats/frames_file.h"

#include <stdlib.h>

enum { MOST_SHOWN_SIDE = 2048 }; /* of the square that an Aseprite file's frames may fill */

static void push_frame(lua_State *L, const FrameCut *cut, int duration) {
    lua_newtable(L);
    set_integer(L, "x", cut->x);
    set_integer(L, "y", cut->y);
    set_integer(L, "w", cut->width);
    set_integer(L, "h", cut->height);
    set_integer(L, "left", cut->left);
    set_integer(L, "top", cut->top);
    set_integer(L, "width", cut->whole_width);
    set_integer(L, "height", cut->whole_height);
    set_integer(L, "duration", duration);
    set_string(L, "key", (const char *)cut->key.data);
}

static void push_tag(lua_State *L, const AnimationTag *tag) {
    lua_newtable(L);
    push_bytes(L, tag->name);
    lua_setfield(L, -2, "name");
    set_integer(L, "first", tag->first + 1);
    set_integer(L, "last", tag->last + 1);
    set_boolean(L, "backwards", tag->backwards);
    set_boolean(L, "bounces", tag->bounces);
    set_integer(L, "passes", tag->passes);
}

/* Its first `count` frames, and the tags that need no more. */
static void push_animation(lua_State *L, const Animation *animation, const FrameCut *cuts,
                           int count) {
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        push_frame(L, &cuts[i], animation->durations[i]);
        append_item(L);
    }
    lua_setfield(L, -2, "frames");
    lua_newtable(L);
    for (int i = 0; i < ITEM_COUNT(animation->tags, AnimationTag); i++) {
        const AnimationTag *tag = ITEMS_OF(animation->tags, AnimationTag) + i;
        if (tag->last >= count) continue;
        push_tag(L, tag);
        append_item(L);
    }
    lua_setfield(L, -2, "tags");
    set_integer(L, "leftOut", animation->frame_count - count);
}

static int api_formats_read_frames(lua_State *L) {
    FramesFile file;
    Error error;
    bool ok = frames_file_parse(arg_c_string(L, 1), arg_string(L, 2), arg_place(L, 3),
                                arg_place(L, 4), &file, &error);
    if (ok) push_animation(L, &file.animation, file.cuts, file.animation.frame_count);
    frames_file_free(&file);
    return ok ? 1 : push_failure(L, &error);
}

/* Pushes the frames, in rows on one raster, and then their animation. */
static bool push_aseprite(lua_State *L, const Aseprite *art, const Palette *palette, Error *error) {
    int width = art->width, height = art->height;
    int across = int_clamp(MOST_SHOWN_SIDE / width, 1, art->animation.frame_count);
    int count = int_min(art->animation.frame_count, across * int_max(MOST_SHOWN_SIDE / height, 1));
    Raster *raster = push_raster(L, across * width, (count + across - 1) / across * height);
    FrameCut *cuts = memory_alloc((size_t)count, sizeof *cuts);
    Picture picture;
    int i = 0;
    for (; i < count && aseprite_frame(art, i, &picture, error); i++) {
        cuts[i] =
            (FrameCut){i % across * width, i / across * height, width, height, 0, 0, width, height};
        raster_put_picture(raster, &picture, palette, cuts[i].x, cuts[i].y);
        free(picture.pixels);
    }
    if (i == count) push_animation(L, &art->animation, cuts, count);
    free(cuts);
    return i == count;
}

static int api_formats_read_aseprite(lua_State *L) {
    Palette palette = arg_palette(L, 2);
    Aseprite art;
    Error error;
    bool ok =
        aseprite_open(arg_string(L, 1), &art, &error) && push_aseprite(L, &art, &palette, &error);
    aseprite_close(&art);
    return ok ? 2 : push_failure(L, &error);
}

static int api_formats_frame_at(lua_State *L) {
    int durations[MAX_ANIMATION_PARTS];
    luaL_checktype(L, 1, LUA_TTABLE);
    Animation animation = {int_clamp((int)lua_rawlen(L, 1), 1, MAX_ANIMATION_PARTS), durations};
    AnimationTag tag = {.first = arg_int(L, 2, 1, animation.frame_count) - 1};
    tag.last = arg_int(L, 3, tag.first + 1, animation.frame_count) - 1;
    tag.backwards = arg_flag(L, 4);
    tag.bounces = arg_flag(L, 5);
    tag.passes = arg_int(L, 6, 0, UINT16_MAX);
    for (int i = tag.first; i <= tag.last; i++) {
        lua_geti(L, 1, i + 1);
        lua_getfield(L, -1, "duration");
        durations[i] = int_max((int)lua_tointeger(L, -1), 1);
        lua_pop(L, 2);
    }
    bool ended;
    lua_pushinteger(L, animation_frame(&animation, &tag, arg_int(L, 7, 0, INT32_MAX), &ended) + 1);
    lua_pushboolean(L, ended);
    return 2;
}

const ApiEntry FRAME_ENTRIES[] = {
    {"formats.readFrames", api_formats_read_frames,
     "name: string, text: string, w: integer, h: integer", "table?, string?",
     "The animation that a .json gives a picture of that size, or what is wrong with it."},
    {"formats.readAseprite", api_formats_read_aseprite, "bytes: string, palette: string",
     "Raster?, any", "Its frames on one image and their animation, or what is wrong with it."},
    {"formats.frameAt", api_formats_frame_at,
     "frames: table[], first: integer, last: integer, backwards: boolean, bounces: boolean, "
     "passes: integer, time: integer",
     "integer, boolean", "The frame that a tag shows at a time, and whether it has ended."},
    {0},
};
