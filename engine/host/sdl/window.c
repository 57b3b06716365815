#include "host/window.h"

#include "app/user_files.h"
#include "host/sdl/devices.h"
#include "host/sdl/pads.h"
#include "host/sdl/screensaver.h"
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
    bool sized_by_session;
    SDL_Point size_before; /* that, to go back to */
} Window;

bool window_connect(Error *error) {
    if (display_connect(error)) return true;
    SDL_Quit();
    return false;
}

/* What the session wants its window to be sized for. */
static Image shape_wanted(const Window *window, int *scale) {
    const Session *session = window->app->session;
    *scale = window->options.scale;
    if (!session->width) return game_picture(session->game)->image;
    Image shape = {session->width, session->height, NULL};
    if (!*scale) display_fill_desktop(&shape);
    *scale = int_max(*scale, 1);
    return shape;
}

static bool appear(Window *window, Error *error) {
    const Session *session = window->app->session;
    int scale;
    Image shape = shape_wanted(window, &scale);
    if (!display_open(&window->display, shell_title(window->shell), shape, scale, error))
        return false;
    os_window_opened();
    if (window->options.icon) display_set_icon(&window->display, window->options.icon);
    window->unfitted = !session->game->cart && !session->width;
    window->sized_by_session = session->width != 0;
    SDL_Point size = display_size(&window->display);
    app_event(window->app, &(HostEvent){.type = EVENT_RESIZED, .x = size.x, .y = size.y});
    pads_open();
    SDL_AddEventWatch(devices_expect_text, &window->shell->keymap.bindings);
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

/* The window keeps its size from game to game, but makes room for the editors while they are open.
 */
static void follow_session(Window *window) {
    bool sized = window->app->session->width != 0;
    bool first_seen = window->unfitted && window->shell->game->booted;
    if (sized == window->sized_by_session && !first_seen) return;
    SDL_Window *shown = window->display.window;
    int scale = 1;
    Image shape = {window->size_before.x, window->size_before.y, NULL};
    if (sized || first_seen) shape = shape_wanted(window, &scale);
    SDL_GetWindowSize(shown, &window->size_before.x, &window->size_before.y);
    if (!(SDL_GetWindowFlags(shown) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_FULLSCREEN))) {
        display_fit(&window->display, shape, scale);
    }
    window->sized_by_session = sized;
    window->unfitted = false;
}

static void show(Window *window) {
    Shell *shell = window->shell;
    Display *display = &window->display;
    const char *title = shell_title(shell);
    if (strcmp(title, SDL_GetWindowTitle(display->window)) != 0) {
        SDL_SetWindowTitle(display->window, title);
    }
    follow_session(window);
    display_set_fullscreen(display, shell->fullscreen);
    devices_want_text(shell_wants_text(shell));
    screensaver_hold_off(display->window, shell->in_play);
    SDL_ShowCursor(shell->pointer_hidden ? SDL_DISABLE : SDL_ENABLE);
    if (shell->changed && !shell->hidden) display_show(display, shell_scene(shell));
}

static void play_sound(void *sound, const SoundFrame *frame) {
    sound_play(sound, frame);
}

static Shell *create_shell(Window *window) {
    ShellHooks hooks = {.clipboard = devices_clipboard,
                        .set_clipboard = devices_set_clipboard,
                        .key_label = devices_key_label,
                        .show_folder = devices_show_folder};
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
        sound_keep_trying(&window.sound, seconds_now());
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
