/* The SDL host with SDL's own pretend devices: what cannot be done to a window from outside. */
#include "shell_rig.h"

#include "app/app.h"
#include "host/sdl/devices.h"
#include "host/sdl/pads.h"
#include "host/sdl/sound.h"

#include <stdlib.h>

static int use_pretend_devices(void **state) {
    (void)state;
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    setenv("XDG_CONFIG_HOME", "/nonexistent", true);
    return 0;
}

static FrameInput read_pads(Controls *controls) {
    Bindings bindings = bindings_default();
    for (SDL_Event raw; SDL_PollEvent(&raw);) {
        HostEvent events[PAD_MAX_EVENTS];
        int count = pads_translate(&raw, events);
        for (int i = 0; i < count; i++) controls_event(controls, &bindings, &events[i]);
    }
    return controls_next_frame(controls);
}

static SDL_Joystick *plug_in(SDL_JoystickType type) {
    int index = SDL_JoystickAttachVirtual(type, 2, 12, 1);
    assert_true(index >= 0);
    return SDL_JoystickOpen(index);
}

TEST(pads_of_any_make_join_as_they_are_pressed) {
    Controls controls = {0};
    pads_open();
    int first_index = SDL_NumJoysticks();
    SDL_Joystick *known = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER);
    read_pads(&controls);
    SDL_Joystick *unknown = plug_in(SDL_JOYSTICK_TYPE_UNKNOWN);
    read_pads(&controls);

    SDL_JoystickSetVirtualButton(unknown, 0, SDL_PRESSED);
    assert_int_equal(read_pads(&controls).players[0].held.buttons, 1 << BUTTON_A);
    SDL_JoystickSetVirtualHat(unknown, 0, SDL_HAT_LEFTDOWN);
    assert_int_equal(read_pads(&controls).players[0].held.buttons,
                     1 << BUTTON_A | 1 << BUTTON_LEFT | 1 << BUTTON_DOWN);
    SDL_JoystickSetVirtualAxis(known, 1, -STICK_RANGE);
    assert_int_equal(read_pads(&controls).players[1].held.buttons, 1 << BUTTON_UP);

    SDL_JoystickClose(unknown);
    SDL_JoystickDetachVirtual(first_index + 1);
    FrameInput input = read_pads(&controls);
    assert_int_equal(input.players[0].held.buttons, 0);
    assert_int_equal(input.players[1].held.buttons, 1 << BUTTON_UP);
    SDL_Quit();
}

TEST(a_lost_sound_device_is_replaced) {
    static Sound sound;
    assert_true(sound_open(&sound));
    sound_play(&sound, &(SoundFrame){0});
    SDL_Event lost = {.adevice = {.type = SDL_AUDIODEVICEREMOVED, .which = sound.device + 1}};
    sound_event(&sound, &lost);
    assert_int_equal(sound.queue.written, FRAME_SAMPLES);
    lost.adevice.which = sound.device;
    sound_event(&sound, &lost);
    assert_int_equal(sound.queue.written, 0);
    assert_int_equal(SDL_GetAudioDeviceStatus(sound.device), SDL_AUDIO_PLAYING);

    sound_close(&sound);
    sound_event(&sound, &(SDL_Event){.adevice = {.type = SDL_AUDIODEVICEADDED}});
    assert_int_equal(SDL_GetAudioDeviceStatus(sound.device), SDL_AUDIO_PLAYING);
    sound_close(&sound);
    SDL_Quit();
}

static void start_nothing(Session *session, Shell *shell) {
    (void)session, (void)shell;
}

static bool close_nothing(Session *session) {
    return session != NULL;
}

static void note_drop(void *dropped, App *app, ShellRequest request) {
    if (request == SHELL_OPEN) buffer_format(dropped, "%s", app->shell->dropped);
    app_quit(app);
}

TEST(a_dropped_file_is_handed_to_the_guide) {
    Rig rig;
    rig_start_game(&rig, "");
    Settings settings = settings_default();
    Session session = {&(SessionKind){.start = start_nothing, .close = close_nothing},
                       .game = rig.game};
    App *app = app_create(&session, shell_create(&(ShellHooks){0}, &settings),
                          (Guide){&rig.printed, .follow = note_drop});
    assert_true(app_settle(app));
    /* It is not pushed into SDL's queue, which sdl2-compat cannot do with a drop. */
    SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = "á/my game.png"}};
    HostEvent event;
    assert_true(devices_translate(&(Display){0}, &drop, &event));
    app_event(app, &event);
    assert_int_equal(app->phase, APP_OVER);
    assert_true(app_destroy(app));
    assert_string_equal(buffer_text(&rig.printed), "á/my game.png");
    rig_close(&rig);
}

TEST(a_window_is_measured_again_on_another_monitor) {
    Display display = {0};
    Error error;
    assert_true(display_connect(&error));
    assert_true(display_open(&display, "", (Image){200, 150, NULL}, 2, &error));
    SDL_Event moved = {
        .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_DISPLAY_CHANGED}};
    HostEvent event;
    assert_true(devices_translate(&display, &moved, &event));
    assert_int_equal(event.type, EVENT_RESIZED);
    assert_int_equal(event.x, 400);
    assert_int_equal(event.y, 300);
    display_close(&display);
    SDL_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pads_of_any_make_join_as_they_are_pressed),
        cmocka_unit_test(a_lost_sound_device_is_replaced),
        cmocka_unit_test(a_dropped_file_is_handed_to_the_guide),
        cmocka_unit_test(a_window_is_measured_again_on_another_monitor),
    };
    return cmocka_run_group_tests(tests, use_pretend_devices, NULL);
}
