#include "host/sdl/pads.h"

#include "input/input.h"

enum { MIN_PAD_BUTTONS = 2 }; /* some laptops list their tilt sensor as a joystick */

/* Between these a trigger stays as it was, so that it cannot flutter. */
enum { TRIGGER_UP = STICK_RANGE / 4, TRIGGER_DOWN = STICK_RANGE / 2 };

/* SDL's number for a button, and what it is to the console. */
typedef struct {
    int number, button;
} Mapping;

static const Mapping KNOWN_BUTTONS[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, PAD_LEFT},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PAD_RIGHT},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, PAD_UP},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, PAD_DOWN},
    {SDL_CONTROLLER_BUTTON_A, PAD_A},
    {SDL_CONTROLLER_BUTTON_B, PAD_B},
    {SDL_CONTROLLER_BUTTON_X, PAD_X},
    {SDL_CONTROLLER_BUTTON_Y, PAD_Y},
    {SDL_CONTROLLER_BUTTON_START, PAD_START},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, PAD_LEFT_BUMPER},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PAD_RIGHT_BUMPER},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, PAD_LEFT_STICK},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, PAD_RIGHT_STICK},
    {SDL_CONTROLLER_BUTTON_BACK, PAD_MENU},
    {SDL_CONTROLLER_BUTTON_GUIDE, PAD_MENU},
};

static const Mapping PLAIN_BUTTONS[] = {
    {0, PAD_A},
    {1, PAD_B},
    {2, PAD_X},
    {3, PAD_Y},
    {4, PAD_LEFT_BUMPER},
    {5, PAD_RIGHT_BUMPER},
    {6, PAD_LEFT_TRIGGER},
    {7, PAD_RIGHT_TRIGGER},
    {8, PAD_MENU},
    {9, PAD_START},
    {10, PAD_LEFT_STICK},
    {11, PAD_RIGHT_STICK},
};

static const Mapping HAT_BITS[PAD_MAX_EVENTS] = {
    {SDL_HAT_LEFT, PAD_LEFT},
    {SDL_HAT_RIGHT, PAD_RIGHT},
    {SDL_HAT_UP, PAD_UP},
    {SDL_HAT_DOWN, PAD_DOWN},
};

void pads_open(void) {
    /* `a` is then the lowest button on every make, whatever is printed on it. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void plug_in(int index) {
    if (SDL_IsGameController(index)) {
        SDL_GameControllerOpen(index);
        return;
    }
    SDL_Joystick *joystick = SDL_JoystickOpen(index);
    if (joystick && SDL_JoystickNumButtons(joystick) < MIN_PAD_BUTTONS) SDL_JoystickClose(joystick);
}

/* SDL reports a known pad's moves twice: also as a joystick's. NULL for such a pad. */
static SDL_Joystick *plain_pad(SDL_JoystickID id) {
    return SDL_GameControllerFromInstanceID(id) ? NULL : SDL_JoystickFromInstanceID(id);
}

static int unplug(SDL_JoystickID id, HostEvent *out) {
    SDL_GameController *known = SDL_GameControllerFromInstanceID(id);
    if (known) {
        SDL_GameControllerClose(known);
    } else if (plain_pad(id)) {
        SDL_JoystickClose(plain_pad(id));
    }
    *out = (HostEvent){.type = EVENT_PAD_REMOVED, .pad = id};
    return 1;
}

static HostEvent button_event(SDL_JoystickID id, int button, bool down) {
    return (HostEvent){.type = EVENT_PAD_BUTTON, .pad = id, .button = button, .down = down};
}

static int translate_button(const Mapping *mappings, size_t count, SDL_JoystickID id, int number,
                            bool down, HostEvent *out) {
    for (size_t i = 0; i < count; i++) {
        if (mappings[i].number != number) continue;
        *out = button_event(id, mappings[i].button, down);
        return 1;
    }
    return 0;
}

static int translate_hat(const SDL_JoyHatEvent *event, HostEvent out[PAD_MAX_EVENTS]) {
    if (!plain_pad(event->which)) return 0;
    for (int i = 0; i < PAD_MAX_EVENTS; i++) {
        out[i] = button_event(event->which, HAT_BITS[i].button, event->value & HAT_BITS[i].number);
    }
    return PAD_MAX_EVENTS;
}

/* The left stick is axes 0 and 1, and the right 2 and 3. */
static int translate_stick(SDL_JoystickID id, int axis, int value, HostEvent *out) {
    SDL_GameController *known = SDL_GameControllerFromInstanceID(id);
    int other = known ? SDL_GameControllerGetAxis(known, axis ^ 1)
                      : SDL_JoystickGetAxis(plain_pad(id), axis ^ 1);
    bool is_y = axis % 2;
    *out = (HostEvent){EVENT_PAD_STICK, .pad = id, .button = axis < 2 ? STICK_LEFT : STICK_RIGHT,
                       .x = is_y ? other : value, .y = is_y ? value : other};
    return 1;
}

static int translate_trigger(const SDL_ControllerAxisEvent *event, HostEvent *out) {
    bool left = event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    *out = button_event(event->which, left ? PAD_LEFT_TRIGGER : PAD_RIGHT_TRIGGER,
                        event->value >= TRIGGER_DOWN);
    return event->value <= TRIGGER_UP || event->value >= TRIGGER_DOWN;
}

int pads_translate(const SDL_Event *event, HostEvent out[PAD_MAX_EVENTS]) {
    switch (event->type) {
    case SDL_JOYDEVICEADDED: plug_in(event->jdevice.which); return 0;
    case SDL_JOYDEVICEREMOVED: return unplug(event->jdevice.which, out);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return translate_button(KNOWN_BUTTONS, COUNT_OF(KNOWN_BUTTONS), event->cbutton.which,
                                event->cbutton.button, event->cbutton.state, out);
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT)
            return translate_trigger(&event->caxis, out);
        return translate_stick(event->caxis.which, event->caxis.axis, event->caxis.value, out);
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        if (!plain_pad(event->jbutton.which)) return 0;
        return translate_button(PLAIN_BUTTONS, COUNT_OF(PLAIN_BUTTONS), event->jbutton.which,
                                event->jbutton.button, event->jbutton.state, out);
    case SDL_JOYAXISMOTION:
        /* Its further axes may be anything, such as a throttle that rests at one end. */
        if (!plain_pad(event->jaxis.which) || event->jaxis.axis > 1) return 0;
        return translate_stick(event->jaxis.which, event->jaxis.axis, event->jaxis.value, out);
    case SDL_JOYHATMOTION: return translate_hat(&event->jhat, out);
    default: return 0;
    }
}
