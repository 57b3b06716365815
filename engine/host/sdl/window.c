#include "host/window.h"

#include "app/user_files.h"
#include "host/sdl/devices.h"
#include "host/sdl/pads.h"
#include "host/sdl/sound.h"
#include "os/os.h"
#include "os/terminal.h"

typedef struct {
    WindowOptions options;
    App *app;
    Shell *shell;
    UserFiles files;
    Display display;
    Sound sound;
    bool unfitted; /* it appeared before its cart had come, as a guest's may */
} Window;

bool window_connect(Error *error) {
    if (display_connect(error)) return true;
    SDL_Quit();
    return false;
}

static bool appear(Window *window, Error *error) {
    Game *game = window->shell->game;
    Image shape = *game_picture(game);
    int scale = window->options.scale;
    if (window->options.width) {
        shape = (Image){window->options.width, window->options.height, NULL};
        if (!scale) display_fill_desktop(&shape);
        scale = int_max(scale, 1);
    }
    if (!display_open(&window->display, shell_title(window->shell), shape, scale, error))
        return false;
    os_window_opened();
    if (window->options.icon) display_set_icon(&window->display, window->options.icon);
    window->unfitted = !game->cart && !window->options.width;
    SDL_Point size = display_size(&window->display);
    app_event(window->app, &(HostEvent){.type = EVENT_RESIZED, .x = size.x, .y = size.y});
    pads_open();
    SDL_StartTextInput();
    if (!window->options.mute && !sound_open(&window->sound)) {
        fprintf(stderr, "cairn: playing without sound: %s\n", SDL_GetError());
    }
    return true;
}

static double seconds_now(void) {
    return (double)os_now() / NS_PER_SECOND;
}

/* SDL_Delay counts whole milliseconds, which is coarse beside a frame of 16.7. */
static void sleep_for(double seconds) {
    if (seconds > 0) os_sleep_until(os_now() + (uint64_t)(seconds * NS_PER_SECOND));
}

static void take_events(Window *window) {
    for (SDL_Event raw; SDL_PollEvent(&raw);) {
        if (window->display.window) display_event(&window->display, &raw);
        sound_event(&window->sound, &raw);
        HostEvent events[PAD_MAX_EVENTS];
        int count = pads_translate(&raw, events);
        if (count == 0) count = devices_translate(&window->display, &raw, events);
        for (int i = 0; i < count; i++) app_event(window->app, &events[i]);
        if (raw.type == SDL_DROPFILE || raw.type == SDL_DROPTEXT) SDL_free(raw.drop.file);
    }
}

static void show(Window *window) {
    Shell *shell = window->shell;
    Display *display = &window->display;
    const char *title = shell_title(shell);
    if (strcmp(title, SDL_GetWindowTitle(display->window)) != 0) {
        SDL_SetWindowTitle(display->window, title);
    }
    if (window->unfitted && shell->game->booted) {
        display_fit(display, *game_picture(shell->game), window->options.scale);
        window->unfitted = false;
    }
    display_set_fullscreen(display, shell->fullscreen);
    SDL_ShowCursor(shell->pointer_hidden ? SDL_DISABLE : SDL_ENABLE);
    if (shell->changed && !shell->hidden) display_show(display, shell_scene(shell));
}

static void play_sound(void *sound, const SoundFrame *frame) {
    sound_play(sound, frame);
}

static Shell *create_shell(Window *window) {
    ShellHooks hooks = {.clipboard = devices_clipboard,
                        .set_clipboard = devices_set_clipboard,
                        .key_label = devices_key_label};
    user_files_serve(&window->files, &hooks);
    Settings settings = user_files_read_settings();
    Shell *shell = window->files.shell = shell_create(&hooks, &settings);
    const WindowOptions *options = &window->options;
    if (options->fullscreen || options->scale) shell_set_fullscreen(shell, options->fullscreen);
    return shell;
}

bool window_run(Session *first, Guide guide, const WindowOptions *options) {
    Window window = {.options = *options};
    window.shell = create_shell(&window);
    App *app = window.app = app_create(first, window.shell, guide);
    Error error;
    bool ok = true;
    while (app->phase != APP_OVER) {
        sleep_for(app_wait(app, seconds_now()));
        take_events(&window);
        /* The window is sized for the game, which first runs once it can be seen. */
        if (!window.display.window && ok && app_settle(app)) {
            ok = appear(&window, &error) || terminal_report(&error);
            if (!ok) app_quit(app);
            if (ok) show(&window);
        }
        app_catch_up(app, seconds_now(), window.display.refresh_rate, play_sound, &window.sound);
        user_files_tick(&window.files);
        if (!window.display.window) continue;
        if (app->phase == APP_PLAYING) show(&window);
        if (app->phase == APP_QUITTING) SDL_HideWindow(window.display.window);
    }
    sound_drain(&window.sound);
    sound_close(&window.sound);
    display_close(&window.display);
    SDL_Quit();
    user_files_finish(&window.files);
    return app_destroy(app) && ok;
}
