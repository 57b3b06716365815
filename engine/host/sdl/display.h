/* The window on the desktop, and scenes drawn in it. */
#pragma once

#include "base/error.h"
#include "formats/picture.h"
#include "shell/scene.h"

#include <SDL.h>

typedef struct {
    SDL_Texture *texture;
    int width, height;
} Texture;

/* Starts as {0}. */
typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    Texture textures[SCENE_MAX_LAYERS];
    Texture enlarged[SCENE_MAX_LAYERS]; /* the step on the way to a scale that is not whole */
    Buffer shown; /* the scene in the window; emptied when that must be drawn again */
    bool fullscreen;
    int refresh_rate; /* of the monitor that it is on; 0 if unknown */
} Display;

/* Starts SDL's video. False if there is no screen that a person could see. */
bool display_connect(Error *error);

/* Gives `shape` the size of most of the desktop, if that is known: at least twice its own,
 * where that fits. */
void display_fill_desktop(Image *shape);

/* Sized for a picture at `scale`, or with 0, at a scale that suits the desktop. */
bool display_open(Display *display, const char *title, Image picture, int scale, Error *error);
void display_close(Display *display);

/* In place of Cairn's own. The picture must not be indexed. */
void display_set_icon(Display *display, const Picture *icon);

/* Gives an open window the size that display_open would. */
void display_fit(Display *display, Image picture, int scale);

/* May wait for the monitor's next refresh. Does nothing if the scene is as it was. */
void display_show(Display *display, const Scene *scene);
void display_set_fullscreen(Display *display, bool fullscreen);

/* Follows a change of monitor, and the loss of the graphics device. */
void display_event(Display *display, const SDL_Event *event);

/* In real pixels, of which a dense monitor has several to each of SDL's window units. */
SDL_Point display_size(const Display *display);
SDL_Point display_to_pixels(const Display *display, int x, int y);
