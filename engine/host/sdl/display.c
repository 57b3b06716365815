#include "host/sdl/display.h"

#include "base/limits.h"
#include "shell/ui.h"

enum {
    DESKTOP_SHARE = 80,   /* percent of the desktop that a new window may take each way */
    FILLED_SHARE = 92,    /* and that one may which wants all it can get */
    LEGIBLE_HEIGHT = 560, /* from which the console's own text is drawn double */
    FALLBACK_SCALE = 4,
    ICON_SCALE = 4,
};

static bool no_window(const char *cause, Error *error) {
    return error_set(error, "cannot open a window: %s. Use --headless to run without one", cause);
}

/* With no display SDL falls back on drivers whose windows nobody can see. They are used only if
 * asked for by name. */
bool display_connect(Error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"); /* until a game is played */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *cause = "there is no display";
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
        const char *driver = SDL_GetCurrentVideoDriver();
        bool unseen =
            !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev");
        if (!unseen || SDL_getenv("SDL_VIDEODRIVER")) return true;
    } else if (SDL_getenv("SDL_VIDEODRIVER")) {
        cause = SDL_GetError();
    }
    return no_window(cause, error);
}

/* Four by three whatever the cart's shape, so that the legend has its margins and the workbench and
 * errors have room for text that can be read. */
static SDL_Point fitting_size(Image picture) {
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) {
        return (SDL_Point){picture.width * FALLBACK_SCALE, picture.height * FALLBACK_SCALE};
    }
    Rect room = {0, 0, desktop.w * DESKTOP_SHARE / 100, desktop.h * DESKTOP_SHARE / 100};
    Rect game = rect_fit(room, picture.width, picture.height);
    int height = int_max(game.height, int_min(room.height, LEGIBLE_HEIGHT));
    return (SDL_Point){int_max(game.width, int_min(room.width, height * 4 / 3)), height};
}

void display_fill_desktop(Image *shape) {
    SDL_Rect desktop;
    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0) return;
    int height = desktop.h * FILLED_SHARE / 100;
    int width = int_min(desktop.w * FILLED_SHARE / 100, 2 * height);
    bool doubles = desktop.w >= 2 * shape->width && desktop.h >= 2 * shape->height;
    shape->width = doubles ? int_max(width, 2 * shape->width) : width;
    shape->height = doubles ? int_max(height, 2 * shape->height) : height;
}

static void set_icon(SDL_Window *window) {
    enum { SIDE = UI_LOGO_SIZE * ICON_SCALE };
    Palette palette = palette_default();
    Image logo = ui_logo_image();
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGBA32);
    if (!icon) return;
    for (int y = 0; y < logo.height; y++) {
        for (int x = 0; x < logo.width; x++) {
            uint8_t index = *image_at(logo, x, y);
            if (index == TRANSPARENT) continue;
            Rgb color = palette.colors[index];
            SDL_Rect block = {x * ICON_SCALE, y * ICON_SCALE, ICON_SCALE, ICON_SCALE};
            SDL_FillRect(icon, &block, SDL_MapRGB(icon->format, color.r, color.g, color.b));
        }
    }
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

void display_set_icon(Display *display, const Picture *icon) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(icon->pixels, icon->width, icon->height, 32,
                                           icon->width * (int)sizeof(Rgba), SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(display->window, surface);
    SDL_FreeSurface(surface);
}

static void find_refresh_rate(Display *display) {
    SDL_DisplayMode mode;
    int monitor = SDL_GetWindowDisplayIndex(display->window);
    bool known = monitor >= 0 && SDL_GetCurrentDisplayMode(monitor, &mode) == 0;
    display->refresh_rate = known ? mode.refresh_rate : 0;
}

static SDL_Point size_for(Image picture, int scale) {
    return scale ? (SDL_Point){picture.width * scale, picture.height * scale}
                 : fitting_size(picture);
}

void display_fit(Display *display, Image picture, int scale) {
    SDL_Point size = size_for(picture, scale), now;
    SDL_GetWindowSize(display->window, &now.x, &now.y);
    if (size.x == now.x && size.y == now.y) return;
    SDL_SetWindowSize(display->window, size.x, size.y);
    SDL_SetWindowPosition(display->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

bool display_open(Display *display, const char *title, Image picture, int scale, Error *error) {
    SDL_Point size = size_for(picture, scale);
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    display->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       size.x, size.y, flags);
    if (display->window) {
        display->renderer = SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC);
        /* The flag rules out drivers without vsync, as the software one is in an older SDL. */
        if (!display->renderer) display->renderer = SDL_CreateRenderer(display->window, -1, 0);
    }
    if (!display->renderer) return no_window(SDL_GetError(), error);
    SDL_SetWindowMinimumSize(display->window, SCREEN_WIDTH, SCREEN_HEIGHT_MIN);
    set_icon(display->window);
    SDL_ShowWindow(display->window);
    find_refresh_rate(display);
    return true;
}

static void drop_texture(Texture *held) {
    if (held->texture) SDL_DestroyTexture(held->texture);
    *held = (Texture){0};
}

void display_close(Display *display) {
    if (display->renderer) SDL_DestroyRenderer(display->renderer); /* and its textures */
    if (display->window) SDL_DestroyWindow(display->window);
    buffer_free(&display->shown);
    *display = (Display){0};
}

/* Makes it anew unless it has this size. False if the graphics device will not. */
static bool size_texture(SDL_Renderer *renderer, Texture *held, SDL_TextureAccess access, int width,
                         int height) {
    if (held->texture && held->width == width && held->height == height) return true;
    drop_texture(held);
    *held =
        (Texture){SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, (int)access, width, height),
                  width, height};
    return held->texture != NULL;
}

/* At a scale that is not whole, some pixels would come out wider than others. So the picture goes
 * to the whole scale above, and is smoothed down from there: only the seams are blended. */
static SDL_Texture *evenly_enlarged(Display *display, int index, Rect place) {
    const Texture *picture = &display->textures[index];
    int scale = place.height / picture->height + 1;
    Texture *large = &display->enlarged[index];
    if (place.height % picture->height == 0 ||
        !size_texture(display->renderer, large, SDL_TEXTUREACCESS_TARGET, picture->width * scale,
                      picture->height * scale) ||
        SDL_SetRenderTarget(display->renderer, large->texture) != 0) {
        return picture->texture;
    }
    SDL_RenderCopy(display->renderer, picture->texture, NULL, NULL);
    SDL_SetRenderTarget(display->renderer, NULL);
    SDL_SetTextureScaleMode(large->texture, SDL_ScaleModeLinear);
    return large->texture;
}

/* If the graphics device fails, the layer is left out until the scene is next drawn. */
static void draw_layer(Display *display, int index, const Layer *layer) {
    Texture *held = &display->textures[index];
    void *pixels;
    int pitch;
    if (!size_texture(display->renderer, held, SDL_TEXTUREACCESS_STREAMING, layer->image.width,
                      layer->image.height) ||
        SDL_LockTexture(held->texture, NULL, &pixels, &pitch) != 0) {
        return;
    }
    layer_to_rgba(layer, pixels, (size_t)pitch);
    SDL_UnlockTexture(held->texture);
    SDL_SetTextureScaleMode(held->texture, SDL_ScaleModeNearest);
    SDL_SetTextureBlendMode(held->texture,
                            layer->opacity ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_Texture *texture =
        layer->opacity ? held->texture : evenly_enlarged(display, index, layer->place);
    SDL_Rect place = {layer->place.x, layer->place.y, layer->place.width, layer->place.height};
    SDL_RenderCopy(display->renderer, texture, NULL, &place);
}

void display_show(Display *display, const Scene *scene) {
    if (!scene_remember(scene, &display->shown)) return;
    Rgb backdrop = scene->backdrop;
    SDL_SetRenderDrawColor(display->renderer, backdrop.r, backdrop.g, backdrop.b, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(display->renderer);
    for (int i = 0; i < scene->count; i++) draw_layer(display, i, &scene->layers[i]);
    SDL_RenderPresent(display->renderer);
}

void display_set_fullscreen(Display *display, bool fullscreen) {
    if (fullscreen == display->fullscreen) return;
    display->fullscreen = fullscreen;
    SDL_SetWindowFullscreen(display->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void display_event(Display *display, const SDL_Event *event) {
    if (event->type == SDL_RENDER_DEVICE_RESET) {
        for (int i = 0; i < SCENE_MAX_LAYERS; i++) {
            drop_texture(&display->textures[i]);
            drop_texture(&display->enlarged[i]);
        }
    } else if (event->type != SDL_WINDOWEVENT && event->type != SDL_DISPLAYEVENT) {
        return;
    }
    find_refresh_rate(display);
    buffer_truncate(&display->shown, 0);
}

SDL_Point display_size(const Display *display) {
    SDL_Point size;
    if (SDL_GetRendererOutputSize(display->renderer, &size.x, &size.y) != 0) {
        SDL_GetWindowSize(display->window, &size.x, &size.y);
    }
    return size;
}

SDL_Point display_to_pixels(const Display *display, int x, int y) {
    SDL_Point pixels = display_size(display), units;
    SDL_GetWindowSize(display->window, &units.x, &units.y);
    return (SDL_Point){place_to_pixel(x, 0, int_max(units.x, 1), pixels.x),
                       place_to_pixel(y, 0, int_max(units.y, 1), pixels.y)};
}
