#include "online/view.h"

#include <ctype.h>

static PlayerInput take_input(void *shell) {
    return shell_take_input(shell).players[0];
}

static const SoundFrame *run(void *user) {
    OnlineView *view = user;
    Shell *shell = view->shell;
    OnlineTick tick = online_tick(view->online, &(LocalInput){shell, take_input});
    if (tick.jumped) shell_note_jump(shell);
    if (tick.early) shell_hold_back(shell, HOLD_BACK / FRAME_RATE);

    const OnlineStatus *status = online_status(view->online);
    if (status->phase == ONLINE_PLAYING && status->stalled_ms < STALL_MS) shell_keep_input(shell);
    if (status->news_count != view->news_shown && status->phase <= ONLINE_PLAYING) {
        const char *news = status->news.message;
        shell_notify(shell, NOTICE_PLAIN, "%c%s", toupper(news[0]), news + 1);
    }
    view->news_shown = status->news_count;
    return tick.ran && shell->game->state != GAME_FAILED ? game_sound(shell->game) : NULL;
}

/* A game that has ended stands still; otherwise there is always a frame, a ping or a spinner. */
static bool tick(void *user) {
    OnlineView *view = user;
    bool changing = !view->was_over;
    view->was_over = online_status(view->online)->phase == ONLINE_OVER;
    view->ticks++;
    return changing;
}

static void copy_invite(void *user) {
    const OnlineView *view = user;
    if (!view->shell->hooks.set_clipboard) return;
    view->shell->hooks.set_clipboard(view->invite);
    shell_show(view->shell, PAGE_GAME);
    shell_notify(view->shell, NOTICE_PLAIN, "Copied %s", view->invite);
}

static bool on_event(void *user, const HostEvent *event) {
    OnlineView *view = user;
    const OnlineStatus *status = online_status(view->online);
    bool entered =
        event->type == EVENT_KEY && event->down && !event->repeat && key_is_enter(event->key);
    if (event_is_shortcut(event, 'c') || (status->phase == ONLINE_LOBBY && event_is_click(event))) {
        copy_invite(view);
    } else if (status->phase >= ONLINE_CLOSING && entered) {
        shell_request(view->shell, SHELL_LEAVE);
    } else {
        return false;
    }
    return true;
}

static void leave(void *shell) {
    shell_request(shell, SHELL_LEAVE);
}

static void add_to_menu(void *user, Menu *menu) {
    OnlineView *view = user;
    menu_add(menu, (MenuItem){.label = "Copy the invite", .user = view, .choose = copy_invite});
    if (view->shell->role == SHELL_FROM_SHELF) return;
    menu_add(menu, (MenuItem){.label = "Leave the game", .user = view->shell, .choose = leave});
}

static void draw(void *user, Ui *ui, Scene *scene) {
    (void)scene;
    online_view_draw(user, ui);
}

void online_view_init(OnlineView *view, Shell *shell, Online *online, const char *invite) {
    static const KeyHelp KEYS[] = {{"Ctrl+C", "Copy the invite"}, {0}};
    *view = (OnlineView){.shell = shell, .online = online, .invite = invite};
    shell_add_part(shell, &(ShellPart){.user = view,
                                       .event = on_event,
                                       .tick = tick,
                                       .run = run,
                                       .unpausable = true,
                                       .shows_faults = true,
                                       .draw = draw,
                                       .add_to_menu = add_to_menu,
                                       .keys = KEYS});
}
