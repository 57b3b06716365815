#include "testing/natives.h"

#include "api/args.h"
#include "api/data.h"
#include "api/input.h"
#include "api/menu_items.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "console/frame.h"
#include "script/values.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static TestNatives *natives_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static int native_step(lua_State *L) {
    FrameInput *input = &natives_of(L)->input;
    FrameInput next = *input;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        input->players[player] = (PlayerInput){input->players[player].held};
    }
    frame_begin(L, &next);
    frame_call(L, "update", 0);
    frame_call(L, "draw", 0);
    frame_end(L, NULL);
    lua_pushboolean(L, !machine_of(L)->quit);
    return 1;
}

static int native_hold(lua_State *L) {
    ButtonSet buttons = 0;
    Bytes names = arg_string(L, 1);
    for (Bytes name; text_next_word(&names, &name);) {
        if (!bytes_is(name, "-")) buttons |= 1u << arg_button_named(L, 1, name);
    }
    natives_of(L)->input.players[arg_player(L, 2)].held.buttons = buttons;
    return 0;
}

static int native_point(lua_State *L) {
    PlayerInput *player = &natives_of(L)->input.players[arg_player(L, 4)];
    player->held.pointer_x = (int16_t)arg_int(L, 1, INT16_MIN, INT16_MAX);
    player->held.pointer_y = (int16_t)arg_int(L, 2, INT16_MIN, INT16_MAX);
    player->held.pointer_down = arg_flag(L, 3);
    return 0;
}

static int8_t arg_tilt(lua_State *L, int index) {
    double number = arg_number(L, index);
    if (!(fabs(number) <= 1)) arg_error(L, index, "must be from -1 to 1");
    return (int8_t)lround(number * TILT_MAX);
}

static int native_tilt_stick(lua_State *L) {
    Tilt tilt = {.x = arg_tilt(L, 1)};
    tilt.y = arg_tilt(L, 2);
    Held *held = &natives_of(L)->input.players[arg_player(L, 3)].held;
    held->sticks[arg_stick_side(L, 4)] = tilt;
    return 0;
}

static int native_turn_wheel(lua_State *L) {
    int steps = arg_int(L, 1, -WHEEL_MAX, WHEEL_MAX);
    natives_of(L)->input.players[arg_player(L, 2)].wheel = (int8_t)steps;
    return 0;
}

static int native_choose_menu_item(lua_State *L) {
    Bytes label = arg_string(L, 1);
    for (int slot = 1; slot <= MAX_MENU_ITEMS && label.size > 0; slot++) {
        if (!bytes_equal(label, menu_item_label(L, slot))) continue;
        natives_of(L)->input.players[arg_player(L, 2)].menu_item = (uint8_t)slot;
        return 0;
    }
    api_error(L, "chooseMenuItem: the cart has no item '%.40s'", (const char *)label.data);
}

static int native_enter(lua_State *L) {
    Bytes text = arg_string(L, 1);
    if (text.size > TYPED_MAX) arg_error(L, 1, "is over the %d bytes of one frame", TYPED_MAX);
    memcpy(natives_of(L)->input.players[arg_player(L, 2)].typed, text.data, text.size + 1);
    return 0;
}

static const Replay *arg_replay(lua_State *L) {
    const TestNatives *natives = natives_of(L);
    Bytes name = arg_string(L, 1);
    for (size_t i = 0; i < natives->replay_count; i++) {
        const TestReplay *found = &natives->replays[i];
        if (!bytes_is(name, found->name)) continue;
        Error error = found->error;
        if (!found->ok ||
            !replay_check_buttons(&found->replay, &machine_of(L)->own_buttons, &error))
            api_error(L, "%s", error.message);
        return &found->replay;
    }
    api_error(L, "playReplay: %s is not a .replay file under the cart's tests/", name.data);
}

static int native_replay_end(lua_State *L) {
    lua_pushinteger(L, arg_replay(L)->end);
    return 1;
}

static int native_replay_input(lua_State *L) {
    natives_of(L)->input = replay_input_for(arg_replay(L), arg_int(L, 2, 1, MAX_REPLAY_FRAME),
                                            &machine_of(L)->own_buttons);
    return 0;
}

void test_hash_picture(const Shot *picture, const Palette *own, char text[HASH_TEXT_SIZE]) {
    Image image = picture->image;
    uint64_t hash = hash_bytes(HASH_START, image.pixels, image_area(image));
    bool changed = picture->gradients.count > 0 || memcmp(&picture->palette, own, sizeof *own) != 0;
    for (int at = 0; changed && at < image.width * image.height; at++) {
        Rgb color = shot_color(picture, at % image.width, at / image.width);
        if (memcmp(&color, &own->colors[image.pixels[at]], sizeof color) == 0) continue;
        hash = hash_bytes(hash_number(hash, (uint64_t)at), &color, sizeof color);
    }
    snprintf(text, HASH_TEXT_SIZE, "%016" PRIx64, hash);
}

static int native_screen_hash(lua_State *L) {
    const Machine *machine = machine_of(L);
    char text[HASH_TEXT_SIZE];
    Shot screen = machine_screen(machine);
    test_hash_picture(&screen, &machine->gfx.palette, text);
    lua_pushstring(L, text);
    return 1;
}

static int native_read_file(lua_State *L) {
    const char *name = arg_c_string(L, 1);
    const CartFile *file = cart_file(script_of(L)->cart, name);
    if (!file && text_starts_with(name, "tests/")) {
        api_error(L, "readFile: the cart has no file %s", name);
    }
    if (!file) return api_read_file(L);
    push_bytes(L, buffer_bytes(&file->data));
    return 1;
}

void test_natives_push(lua_State *L, TestNatives *natives) {
    static const luaL_Reg NATIVES[] = {
        {"step", native_step},
        {"hold", native_hold},
        {"point", native_point},
        {"tiltStick", native_tilt_stick},
        {"turnWheel", native_turn_wheel},
        {"chooseMenuItem", native_choose_menu_item},
        {"enter", native_enter},
        {"replayEnd", native_replay_end},
        {"replayInput", native_replay_input},
        {"screenHash", native_screen_hash},
        {"readFile", native_read_file},
        {0},
    };
    lua_newtable(L);
    lua_pushlightuserdata(L, natives);
    luaL_setfuncs(L, NATIVES, 1);
}

void test_natives_init(TestNatives *natives, const Cart *cart) {
    *natives = (TestNatives){0};
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (!text_ends_with(file->name, ".replay")) continue;
        natives->replays =
            memory_resize(natives->replays, natives->replay_count + 1, sizeof(TestReplay));
        TestReplay *read = &natives->replays[natives->replay_count++];
        *read = (TestReplay){.name = file->name};
        read->ok = replay_parse(&read->replay, file->name, buffer_bytes(&file->data), &read->error);
    }
}

void test_natives_free(TestNatives *natives) {
    for (size_t i = 0; i < natives->replay_count; i++) replay_free(&natives->replays[i].replay);
    free(natives->replays);
}
