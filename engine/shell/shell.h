/* All that surrounds a game in a window, on any host: devices, the pause menu, notices, volume.
 *
 * The App passes on each event, calls shell_tick 60 times a second, and answers `request`. The
 * workbench's view, the editors and online play are ShellParts, which the shell does not know by
 * name, so an export can leave them out. */
#pragma once

#include "base/text.h"
#include "input/controls.h"
#include "shell/clip.h"
#include "shell/legend.h"
#include "shell/rebinder.h"
#include "shell/settings.h"
#include "shell/speaker.h"
#include "timeline/game.h"

enum { SHELL_MAX_PARTS = 6, MENU_LABEL_MAX = 40 /* characters */ };

typedef struct Shell Shell;

/* Any callback may be NULL. Those that write files tell how it went with shell_notify. */
typedef struct {
    void *user;
    void (*store_settings)(void *user, const Settings *before, const Settings *after);
    /* The user's changes to the `keymap` of a cart that has keys of its own. */
    void (*load_controls)(void *user, Keymap *keymap);
    void (*store_controls)(void *user, const Keymap *keymap);
    void (*save_screenshot)(void *user, const Shot *picture);
    void (*save_clip)(void *user, const Clip *clip);
    void (*save_replay)(void *user, Bytes text);
    char *(*clipboard)(void); /* its text, to be freed */
    void (*set_clipboard)(const char *text);
    KeyLabel key_label;
    bool (*show_folder)(const char *path, Error *error); /* in the system's file manager */
    void (*share_cart)(const char *path); /* a page's way, in place of the shelf's exports */
    bool cannot_quit;                     /* only the browser can close a page */
} ShellHooks;

typedef struct {
    const char *keys, *meaning;
} KeyHelp;

/* Any member may be NULL or false. */
typedef struct {
    void *user;

    /* Sees events before the game does, unless a menu is open, and returns whether it took one.
     * The pointer's place is in the window's pixels. */
    bool (*event)(void *user, const HostEvent *event);

    /* Called at every tick; returns whether the part looks different now. */
    bool (*tick)(void *user);

    /* At most one part drives the game, in place of game_tick and game_restart. `run` calls
     * shell_take_input for a frame that it runs, and returns the tick's sound or NULL. */
    const SoundFrame *(*run)(void *user);
    void (*restart)(void *user);
    bool unpausable;    /* `run` goes on behind the menu and in a hidden window */
    bool shows_faults;  /* so the shell need not */
    bool takes_reports; /* of bugs, in the menu, which the shell tells of after an error */
    bool outlasts_game; /* the window stays when the game is done */

    /* While this is true a dialog covers the game, which stands still as it does behind a menu. */
    const bool *covering;

    /* Whether the part has the keyboard now, and takes text from it. */
    bool (*typing)(void *user);

    /* A tick's sound to be heard in place of the game's, or NULL. */
    const SoundFrame *(*sound)(void *user);

    /* `reserve` may take space from the game's room, in the window's pixels. `draw` then draws
     * on the shell's sheet, or adds layers, which lie over the game and under that sheet. */
    void (*reserve)(void *user, Rect *room);
    void (*draw)(void *user, Ui *ui, Scene *scene);

    void (*add_to_menu)(void *user, Menu *menu);
    const KeyHelp *keys; /* ended by {0} */
} ShellPart;

typedef enum {
    SHELL_ALONE,
    SHELL_FROM_SHELF, /* the menu leads back there */
    SHELL_IS_SHELF,
} ShellRole;

typedef enum {
    SHELL_PLAY,
    SHELL_QUIT,
    SHELL_LEAVE, /* the game is over, or the user wants the shelf */
    SHELL_OPEN,  /* the file `dropped` */
} ShellRequest;

typedef enum { PAGE_GAME, PAGE_MENU, PAGE_CONTROLS, PAGE_KEYS } ShellPage;
typedef enum { NOTICE_PLAIN, NOTICE_TROUBLE } NoticeKind;

/* One of the cart's items, while the menu is open. */
typedef struct {
    Shell *shell;
    char label[MENU_LABEL_MAX * UTF8_MAX_BYTES + 1];
} CartItem;

/* For others to read; only shell/ writes it. */
struct Shell {
    ShellHooks hooks;
    Settings settings, stored_settings; /* the second as this shell last read or stored them */
    Game *game;
    ShellRole role;
    ShellPart parts[SHELL_MAX_PARTS];
    int part_count;

    ShellRequest request;
    char *dropped;
    bool fullscreen, pointer_hidden; /* as the host should have them */
    bool in_play;                    /* the user is playing a game, so the screen should stay on */
    bool hidden;
    bool changed;     /* since the last shell_scene */
    double held_back; /* seconds that the host takes off its clock */
    int width, height;
    Rect game_place;

    Keymap keymap;
    Controls controls;
    int chosen_item; /* of the cart's in the menu, until a frame takes it; or 0 */
    CartItem cart_items[MAX_MENU_ITEMS];
    int pointer_x, pointer_y; /* in the window */
    HostEvent last_key;       /* whose text may follow it */
    bool key_for_page;        /* it went to a page */
    bool input_taken;
    int listening_ticks; /* for which a cart that has read typed text is taken to want more */
    int pointer_idle_ticks;
    ShellPage page;
    Menu menu;
    Input menu_input; /* the pads, while a menu is open */
    Rebinder rebinder;
    Legend legend;
    Buffer notice;
    NoticeKind notice_kind;
    int notice_ticks;

    Speaker speaker;
    bool part_heard; /* in place of the game */
    Clip clip;
    Ui ui;
    Scene scene;
};

Shell *shell_create(const ShellHooks *hooks, const Settings *settings);
void shell_destroy(Shell *shell);

/* Borrows a game, in place of any other and its parts. */
void shell_play(Shell *shell, Game *game, ShellRole role);
void shell_add_part(Shell *shell, const ShellPart *part);

void shell_event(Shell *shell, const HostEvent *event);

/* Follows only the window's size and whether it is hidden, which needs no game. Returns whether the
 * event was one of those. */
bool shell_window_event(Shell *shell, const HostEvent *event);

const SoundFrame *shell_tick(Shell *shell);

/* Good until the next call to the shell or its game. */
const Scene *shell_scene(Shell *shell);

/* The game's, or the console's name if the cart could not be read. */
const char *shell_title(const Shell *shell);

/* Whether anything would take typed text now. */
bool shell_wants_text(const Shell *shell);

/* Shows a line or two for a few seconds. */
void shell_notify(Shell *shell, NoticeKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void shell_dismiss_notice(Shell *shell);
void shell_request(Shell *shell, ShellRequest request);

/* For this run only; the menu's switch also changes the settings. */
void shell_set_fullscreen(Shell *shell, bool fullscreen);

/* Takes up the game's cart.lua and the buttons that it uses. Every event and tick does so. */
void shell_follow_cart(Shell *shell);

/* For parts. */

/* The part that drives the game; NULL if the shell does that itself. */
const ShellPart *shell_driver(const Shell *shell);

/* Whether a part has the keyboard, in place of the game. */
bool shell_part_is_typing(const Shell *shell);

/* False behind a menu and in a hidden window. */
bool shell_game_in_view(const Shell *shell);

/* What the local players have done since the last call. */
FrameInput shell_take_input(Shell *shell);

/* In a tick that runs no frame, keeps what the players have done for the next that does. Otherwise
 * it is dropped. */
void shell_keep_input(Shell *shell);

/* Keeps the sheet's pixels small enough that it has this many, if the window does. */
void shell_want_room(Shell *shell, int width, int height);

/* The game was moved in time, so its sound does not follow on. */
void shell_note_jump(Shell *shell);
void shell_show(Shell *shell, ShellPage page);
bool shell_can_restart(const Shell *shell);
void shell_restart(Shell *shell);

/* Puts all later ticks off by a moment, to keep in step with another machine. */
void shell_hold_back(Shell *shell, double seconds);
