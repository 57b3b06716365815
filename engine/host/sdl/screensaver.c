#include "host/sdl/screensaver.h"

#ifdef SDL_VIDEO_DRIVER_X11
#include <SDL_syswm.h>

/* On a desktop with no screensaver on D-Bus, SDL suspends X's own but never resumes it. The library
 * stays loaded, because X calls back into it when the display is closed. */
static void resume_on_x11(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) return;
    void *library = SDL_LoadObject("libXss.so.1");
    void (*suspend)(Display *, Bool) = NULL;
    if (library) *(void **)&suspend = SDL_LoadFunction(library, "XScreenSaverSuspend");
    if (suspend) suspend(info.info.x11.display, False);
}
#else
static void resume_on_x11(SDL_Window *window) {
    (void)window;
}
#endif

void screensaver_hold_off(SDL_Window *window, bool held) {
    if (held && SDL_GetWindowFlags(window) & SDL_WINDOW_INPUT_FOCUS) {
        SDL_DisableScreenSaver();
    } else if (!SDL_IsScreenSaverEnabled()) {
        SDL_EnableScreenSaver();
        resume_on_x11(window);
    }
}
