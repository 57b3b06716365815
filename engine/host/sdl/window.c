#include "host/sdl/window.h"

#include "app/user_files.h"
#include "base/memory.h"
#include "host/sdl/devices.h"
#include "host/sdl/pads.h"
#include "host/sdl/sound.h"
#include "os/os.h"
#include "shell/pacer.h"

#include <stdio.h>
#include <stdlib.h>

/* A slow cart stops catching up after this long, so that the window still answers. */
static const double CATCH_UP_SECONDS = 0.05;

struct Window {
    WindowOptions options;
    Shell *shell;
    UserFiles files;
    Display display;
    Sound sound;
    bool unfitted; /* it appeared before its cart had come, as a guest's may */
};

Window *window_create(const WindowOptions *options, Error *error) {
    if (!display_connect(error)) {
        SDL_Quit();
        return NULL;
    }
    Window *window = memory_alloc(1, sizeof *window);
    window->options = *options;
    ShellHooks hooks = {.clipboard = devices_clipboard,
                        .set_clipboard = devices_set_clipboard,
                        .key_label = devices_key_label};
    user_files_serve(&window->files, &hooks);
    Settings settings = user_files_read_settings();
    window->shell = window->files.shell = shell_create(&hooks, &settings);
    if (options->fullscreen || options->scale)
        shell_set_fullscreen(window->shell, options->fullscreen);
    return window;
}

void window_destroy(Window *window) {
    if (!window) return;
    sound_drain(&window->sound);
    sound_close(&window->sound);
    display_close(&window->display);
    SDL_Quit();
    user_files_finish(&window->files);
    shell_destroy(window->shell);
    free(window);
}

Shell *window_shell(Window *window) {
    return window->shell;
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
    window->unfitted = !game->cart && !window->options.width;
    SDL_Point size = display_size(&window->display);
    shell_event(window->shell, &(HostEvent){.type = EVENT_RESIZED, .x = size.x, .y = size.y});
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
    for (SDL_Event raw; window->shell->request == SHELL_PLAY && SDL_PollEvent(&raw);) {
        display_event(&window->display, &raw);
        sound_event(&window->sound, &raw);
        HostEvent events[PAD_MAX_EVENTS];
        int count = pads_translate(&raw, events);
        if (count == 0) count = devices_translate(&window->display, &raw, events);
        for (int i = 0; i < count; i++) shell_event(window->shell, &events[i]);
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

bool window_run(Window *window, Error *error) {
    if (!window->display.window && !appear(window, error)) return false;
    Shell *shell = window->shell;
    shell_scene(shell); /* lays the game out, for the first pointer events */
    Pacer pacer = {0};
    while (shell->request == SHELL_PLAY) {
        sleep_for(pacer_wait(&pacer, seconds_now() - shell->held_back));
        take_events(window);
        double start = seconds_now();
        int due = pacer_due(&pacer, start - shell->held_back, window->display.refresh_rate);
        for (; due > 0 && shell->request == SHELL_PLAY; due--) {
            sound_play(&window->sound, shell_tick(shell));
            if (seconds_now() - start > CATCH_UP_SECONDS) break;
        }
        user_files_tick(&window->files);
        show(window);
    }
    return true;
}
