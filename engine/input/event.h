/* What happens at a window, in terms that every host can give. */
#pragma once

#include "input/keys.h"
#include "input/pad.h"

typedef enum {
    EVENT_KEY,            /* key, symbol, modifiers, down, repeat */
    EVENT_TEXT,           /* text, as the layout or an input method wrote it */
    EVENT_POINTER_MOVE,   /* x, y */
    EVENT_POINTER_BUTTON, /* x, y, button (a PointerButton), modifiers, down */
    EVENT_POINTER_GONE,   /* it has left the window */
    EVENT_WHEEL,          /* x, y: notches to the right and away from the user; modifiers */
    EVENT_PAD_BUTTON,     /* pad, button (a PadButton), down */
    EVENT_PAD_STICK,      /* pad; button: its side; x, y: right and down, within STICK_RANGE */
    EVENT_PAD_REMOVED,    /* pad */
    EVENT_RESIZED,        /* x, y: the new width and height */
    EVENT_FOCUS_LOST,
    EVENT_HIDDEN,
    EVENT_SHOWN,
    EVENT_DROP, /* text: a file's path */
    EVENT_CLOSE,
} EventType;

typedef enum { POINTER_MAIN, POINTER_SECOND, POINTER_MIDDLE, POINTER_BUTTON_COUNT } PointerButton;

enum { MODIFIER_SHIFT = 1, MODIFIER_CTRL = 2, MODIFIER_ALT = 4 };
enum { STICK_RANGE = 32767 };
/* The `pad` of touch controls. They need no bindings, so their `button` is a Button or PAD_MENU. */
enum { PAD_ON_SCREEN = -1 };

/* Places and sizes are in the window's real pixels. */
typedef struct {
    EventType type;
    Key key;
    bool down, repeat;
    uint32_t symbol; /* the key's lower-case character on the user's layout, for shortcuts; or 0 */
    int modifiers;
    const char *text; /* UTF-8; lasts only while the event is handled */
    int x, y;
    int pad; /* any number that stays with one pad while it is plugged in */
    int button;
} HostEvent;

/* A key going down or repeating. */
static inline bool event_is_key(const HostEvent *event, Key key) {
    return event->type == EVENT_KEY && event->down && event->key == key;
}

/* Ctrl with the key that writes `letter`. */
static inline bool event_is_shortcut(const HostEvent *event, char letter) {
    return event->type == EVENT_KEY && event->down && event->symbol == (uint32_t)letter &&
           (event->modifiers & (MODIFIER_CTRL | MODIFIER_ALT)) == MODIFIER_CTRL;
}

static inline bool event_is_click(const HostEvent *event) {
    return event->type == EVENT_POINTER_BUTTON && event->down && event->button == POINTER_MAIN;
}
