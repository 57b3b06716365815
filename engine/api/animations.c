/* The frames, tags and slices of Aseprite files, and of PNGs that have a .json. Any other PNG
 * counts as an animation of one frame. */
#include "api/draw_args.h"
#include "api/images.h"
#include "script/values.h"

enum { NAME = 1, TAG = 2 };

static const Animation *animation_of(const CartImage *asset) {
    static int one_frame[] = {1};
    static const Animation STILL = {1, one_frame};
    return asset->animation ? asset->animation : &STILL;
}

static const CartImage *arg_first_frame(lua_State *L) {
    const Cart *cart = script_of(L)->cart;
    const CartImage *asset = arg_cart_image(L, NAME);
    if (asset->bad_frames)
        api_error(L, "%s", cart_files_problem_of(&cart->files, asset->bad_frames));
    return asset->first_frame ? &cart->images[asset->first_frame] : asset;
}

static const AnimationTag *tags_of(const Animation *animation, int *count) {
    *count = ITEM_COUNT(animation->tags, AnimationTag);
    return ITEMS_OF(animation->tags, AnimationTag);
}

/* Without a tag, all the frames go round for ever. */
static AnimationTag arg_tag(lua_State *L, const CartImage *asset) {
    const Animation *animation = animation_of(asset);
    if (lua_isnoneornil(L, TAG)) return (AnimationTag){.last = animation->frame_count - 1};
    const AnimationTag *found = animation_tag(animation, arg_string(L, TAG));
    if (found) return *found;
    if (!asset->animation) {
        api_error(
            L,
            "%s has no tags: animate it in the sprite editor, or put %s" FRAMES_ENDING
            " beside it. An Aseprite file of that name gives way to it, unless you give its ending",
            asset->file->name, asset->name);
    }
    char text[512];
    Note list = NOTE_IN(text);
    int count;
    const AnimationTag *tags = tags_of(animation, &count);
    for (int i = 0; i < count; i++) note_listed_name(&list, i, tags[i].name);
    api_error(L, "%s has no tag \"%s\" (it has %s)", asset->file->name, lua_tostring(L, TAG),
              count ? text : "none");
}

static int api_image_frames(lua_State *L) {
    const CartImage *asset = arg_first_frame(L);
    AnimationTag tag = arg_tag(L, asset);
    lua_createtable(L, tag.last - tag.first + 1, 0);
    for (int i = tag.first; i <= tag.last; i++) {
        lua_createtable(L, 0, 2);
        images_push_asset(L, &asset[i]);
        lua_setfield(L, -2, "image");
        set_integer(L, "duration", animation_of(asset)->durations[i]);
        lua_rawseti(L, -2, i - tag.first + 1);
    }
    return 1;
}

static int api_draw_animation(lua_State *L) {
    const CartImage *asset = arg_first_frame(L);
    AnimationTag tag = arg_tag(L, asset);
    Coord time = 0;
    bool ended = false;
    if (arg_coords(L, 3, 1, &time)) {
        countdown_spend(&script_of(L)->countdown, tag.last - tag.first);
        int frame = animation_frame(animation_of(asset), &tag, time, &ended);
        sprites_draw_image(L, images_current(L, &asset[frame]), 4);
    }
    lua_pushboolean(L, ended);
    return 1;
}

static int api_image_tags(lua_State *L) {
    int count;
    const AnimationTag *tags = tags_of(animation_of(arg_first_frame(L)), &count);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        push_bytes(L, tags[i].name);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void push_numbers(lua_State *L, const int32_t *numbers, int count) {
    static const char *const NAMES[] = {"x", "y", "w", "h"};
    lua_createtable(L, 0, count);
    for (int i = 0; i < count; i++) set_integer(L, NAMES[i], numbers[i]);
}

static void push_slice(lua_State *L, const SliceKey *key) {
    push_numbers(L, key->box, 4);
    push_bytes(L, key->name);
    lua_setfield(L, -2, "name");
    key->has_center ? push_numbers(L, key->center, 4) : lua_pushnil(L);
    lua_setfield(L, -2, "center");
    key->has_pivot ? push_numbers(L, key->pivot, 2) : lua_pushnil(L);
    lua_setfield(L, -2, "pivot");
}

static int api_image_slices(lua_State *L) {
    const Animation *animation = animation_of(arg_first_frame(L));
    int frame = arg_int_or(L, 2, 1, animation->frame_count, 1) - 1;
    const SliceKey *keys = ITEMS_OF(animation->slice_keys, SliceKey);
    int count = ITEM_COUNT(animation->slice_keys, SliceKey);
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        const SliceKey *key = &keys[i], *next = i + 1 < count ? key + 1 : NULL;
        bool replaced = next && next->slice == key->slice && next->frame <= frame;
        if (key->frame > frame || replaced || key->box[2] <= 0 || key->box[3] <= 0) continue;
        push_slice(L, key);
        append_item(L);
    }
    return 1;
}

static const ApiEntry ENTRIES[] = {
    {"drawAnimation", api_draw_animation,
     "name: string, tag: string?, time: number, x: number, y: number, options?: table", "boolean",
     "Draws the frame that is due `time` frames in, by the tag's direction and repeats, with "
     "drawImage's options. True once a tag with repeats has ended; its last frame stays."},
    {"imageFrames", api_image_frames, "name: string, tag?: string", "table[]",
     "The frames in the file's order, each as {image, duration}. A duration is in frames."},
    {"imageTags", api_image_tags, "name: string", "string[]", "The names of the tags."},
    {"imageSlices", api_image_slices, "name: string, frame?: number", "table[]",
     "The slices of a frame, from 1, each as {name, x, y, w, h}, with any `center` and `pivot`."},
    {0},
};

const ApiArea API_ANIMATIONS = {
    .title = "Animations",
    .introduction = "These take the name of an [animated image](art.md#animations), such as "
                    "`\"hero\"` for `hero.png` with `hero.json`, or for `hero.aseprite`. With no "
                    "tag, all its frames go round.",
    .entries = ENTRIES,
};
