#include "host/sdl/devices.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>

enum { LATIN_1_LAST = 0xff };

static int modifiers(unsigned held) {
    return (held & KMOD_SHIFT ? MODIFIER_SHIFT : 0) | (held & KMOD_CTRL ? MODIFIER_CTRL : 0) |
           (held & KMOD_ALT ? MODIFIER_ALT : 0);
}

static bool translate_key(const SDL_KeyboardEvent *event, HostEvent *out) {
    SDL_Keysym key = event->keysym;
    if ((int)key.scancode >= KEY_COUNT) return false;
    *out = (HostEvent){.type = EVENT_KEY,
                       .key = (Key)key.scancode,
                       .modifiers = modifiers(key.mod),
                       .down = event->state,
                       .repeat = event->repeat};
    if (key.sym <= LATIN_1_LAST) {
        out->symbol = (uint32_t)key.sym;
    } else if (out->key >= KEY_A && out->key <= KEY_Z) {
        out->symbol = 'a' + out->key - KEY_A; /* layouts without Latin letters use the US places */
    }
    return true;
}

static bool translate_mouse(const Display *display, const SDL_Event *event, HostEvent *out) {
    bool moved = event->type == SDL_MOUSEMOTION;
    SDL_Point at = moved ? display_to_pixels(display, event->motion.x, event->motion.y)
                         : display_to_pixels(display, event->button.x, event->button.y);
    *out = (HostEvent){.type = moved ? EVENT_POINTER_MOVE : EVENT_POINTER_BUTTON,
                       .x = at.x,
                       .y = at.y,
                       .modifiers = modifiers(SDL_GetModState())};
    if (moved) return true;
    out->down = event->button.state;
    switch (event->button.button) {
    case SDL_BUTTON_LEFT: out->button = POINTER_MAIN; return true;
    case SDL_BUTTON_RIGHT: out->button = POINTER_SECOND; return true;
    case SDL_BUTTON_MIDDLE: out->button = POINTER_MIDDLE; return true;
    default: return false;
    }
}

static bool translate_window(const Display *display, const SDL_WindowEvent *event, HostEvent *out) {
    switch (event->event) {
    case SDL_WINDOWEVENT_DISPLAY_CHANGED: /* whose pixels may be of another density */
    case SDL_WINDOWEVENT_SIZE_CHANGED: {
        SDL_Point size = display_size(display);
        *out = (HostEvent){.type = EVENT_RESIZED, .x = size.x, .y = size.y};
        return true;
    }
    case SDL_WINDOWEVENT_LEAVE: *out = (HostEvent){.type = EVENT_POINTER_GONE}; return true;
    case SDL_WINDOWEVENT_FOCUS_LOST: *out = (HostEvent){.type = EVENT_FOCUS_LOST}; return true;
    case SDL_WINDOWEVENT_HIDDEN:
    case SDL_WINDOWEVENT_MINIMIZED: *out = (HostEvent){.type = EVENT_HIDDEN}; return true;
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_MAXIMIZED:
    case SDL_WINDOWEVENT_RESTORED: *out = (HostEvent){.type = EVENT_SHOWN}; return true;
    default: return false;
    }
}

bool devices_translate(const Display *display, const SDL_Event *event, HostEvent *out) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return translate_key(&event->key, out);
    case SDL_TEXTINPUT:
        *out = (HostEvent){.type = EVENT_TEXT, .text = event->text.text};
        return true;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return translate_mouse(display, event, out);
    case SDL_MOUSEWHEEL:
        *out = (HostEvent){.type = EVENT_WHEEL,
                           .x = event->wheel.x,
                           .y = event->wheel.y,
                           .modifiers = modifiers(SDL_GetModState())};
        return true;
    case SDL_WINDOWEVENT: return translate_window(display, &event->window, out);
    case SDL_RENDER_DEVICE_RESET: *out = (HostEvent){.type = EVENT_SHOWN}; return true;
    case SDL_DROPFILE:
        *out = (HostEvent){.type = EVENT_DROP, .text = event->drop.file};
        return true;
    case SDL_QUIT: *out = (HostEvent){.type = EVENT_CLOSE}; return true;
    default: return false;
    }
}

void devices_want_text(bool wanted) {
    if (wanted && !SDL_IsTextInputActive()) SDL_StartTextInput();
    if (!wanted && SDL_IsTextInputActive()) SDL_StopTextInput();
}

int devices_expect_text(void *bindings, SDL_Event *event) {
    if (event->type != SDL_KEYDOWN || (int)event->key.keysym.scancode >= KEY_COUNT) return 0;
    Key key = (Key)event->key.keysym.scancode;
    bool commands =
        key == KEY_ESCAPE || key == KEY_F3 || key == KEY_LEFT_CTRL || key == KEY_RIGHT_CTRL;
    if (commands && !bindings_find(bindings, key, &(Binding){0})) devices_want_text(true);
    return 0;
}

const char *devices_key_label(Key key) {
    SDL_Keycode symbol = SDL_GetKeyFromScancode((SDL_Scancode)key);
    bool printable = key_types(key) && symbol > ' ' && symbol <= LATIN_1_LAST;
    return printable ? SDL_GetKeyName(symbol) : NULL;
}

char *devices_clipboard(void) {
    char *text = SDL_GetClipboardText();
    char *copy = memory_copy_text(text ? text : "");
    SDL_free(text);
    return copy;
}

void devices_set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

/* Letters beyond ASCII stay as they are, since Windows would read their escapes in a code page. */
bool devices_show_folder(const char *path, Error *error) {
    Buffer url = {0};
    buffer_format(&url, text_starts_with(path, "//") ? "file:"
                        : *path == '/'               ? "file://"
                                                     : "file:///");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        bool plain = *at & 0x80 || isalnum(*at) || strchr("/:-_.~", *at);
        buffer_format(&url, plain ? "%c" : "%%%02X", *at);
    }
    bool shown =
        SDL_OpenURL(buffer_text(&url)) == 0 || error_set(error, "%s: %s", path, SDL_GetError());
    buffer_free(&url);
    return shown;
}
