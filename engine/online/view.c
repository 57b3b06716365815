#include "online/view.h"

#include <ctype.h>
#include <qrencode.h>

static PlayerInput take_input(void *shell) {
    return shell_take_input(shell).players[0];
}

static const SoundFrame *run(void *user) {
    OnlineView *view = user;
    Shell *shell = view->shell;
    view->naming &= view->question.open;
    online_set_doing(view->online, view->naming    ? DOING_NAME
                                   : shell->hidden ? DOING_ELSE
                                                   : DOING_NOTHING);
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
    bool done = status->phase >= ONLINE_CLOSING && shell->game->state == GAME_DONE;
    if (done && !status->stays && !status->farewell.message[0] && shell->request == SHELL_PLAY)
        shell_request(shell, SHELL_LEAVE);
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

Showing online_view_showing(const OnlineView *view) {
    const OnlineStatus *status = online_status(view->online);
    bool playing = status->phase == ONLINE_PLAYING;
    if (status->phase >= ONLINE_CLOSING) return SHOWING_ENDING;
    if (playing ? status->stalled_ms >= STALL_MS : status->cut_off) return SHOWING_TROUBLE;
    if (status->phase == ONLINE_CALLING) return SHOWING_CALL;
    if (status->phase == ONLINE_LOBBY) return SHOWING_LOBBY;
    if (status->phase == ONLINE_LOADING || status->catching_up) return SHOWING_PROGRESS;
    return view->shows_link ? SHOWING_LINK : SHOWING_NONE;
}

static bool anyone_is_absent(const OnlineStatus *status) {
    for (int seat = 1; seat < status->seats; seat++) {
        if (status->roster.seats[seat].state == SEAT_ABSENT) return true;
    }
    return false;
}

bool online_view_offers(const OnlineView *view, Action action) {
    const OnlineStatus *status = online_status(view->online);
    Showing showing = online_view_showing(view);
    switch (action) {
    case ACTION_COPY: return showing == SHOWING_LOBBY || showing == SHOWING_LINK;
    case ACTION_RENAME: return showing == SHOWING_LOBBY;
    case ACTION_START: return showing == SHOWING_LOBBY && online_can_start(view->online);
    case ACTION_STOP_WAITING:
        return showing == SHOWING_TROUBLE && status->hosting && anyone_is_absent(status);
    case ACTION_PLAY_AGAIN:
        return status->phase == ONLINE_CLOSING && status->hosting && status->stays;
    case ACTION_HIDE_LINK: return showing == SHOWING_LINK;
    case ACTION_LEAVE: return showing == SHOWING_ENDING;
    default: return showing != SHOWING_NONE && showing != SHOWING_LINK;
    }
}

static void take_name(void *user, int value) {
    (void)value;
    OnlineView *view = user;
    Name name = name_from(bytes_of(view->question.line.text));
    if (!name.text[0] ||
        utf8_length(text_trim(bytes_of(view->question.line.text))) > NAME_MAX_CHARACTERS) {
        Error complaint;
        error_set(&complaint, "A name has from 1 to %d characters.", NAME_MAX_CHARACTERS);
        question_refuse(&view->question, &complaint);
        return;
    }
    online_rename(view->online, &name);
    if (view->store_name) view->store_name(&name);
}

static void ask_for_name(OnlineView *view) {
    question_ask(&view->question, NOTICE_PLAIN, "Your name", "The other players see it.");
    question_add_line(&view->question, online_status(view->online)->name.text);
    question_add(&view->question, (Answer){"Done", .choose = take_name});
    question_add(&view->question, (Answer){"Cancel"});
    view->naming = true;
}

static void copy_link(const OnlineView *view) {
    if (!view->shell->hooks.set_clipboard) return;
    view->shell->hooks.set_clipboard(view->link);
    shell_notify(view->shell, NOTICE_PLAIN, "Copied the link");
}

void online_view_act(OnlineView *view, Action action) {
    shell_show(view->shell, action == ACTION_MENU ? PAGE_MENU : PAGE_GAME);
    switch (action) {
    case ACTION_COPY: copy_link(view); break;
    case ACTION_RENAME: ask_for_name(view); break;
    case ACTION_START: online_start(view->online); break;
    case ACTION_STOP_WAITING: online_stop_waiting(view->online); break;
    case ACTION_PLAY_AGAIN: online_rematch(view->online); break;
    case ACTION_HIDE_LINK: view->shows_link = false; break;
    case ACTION_LEAVE: shell_request(view->shell, SHELL_LEAVE); break;
    default: break;
    }
}

/* Nothing that cannot be undone is on a key that a player may be pressing as the dialog opens. */
static bool chooses(const OnlineView *view, const HostEvent *event, Action action) {
    if (event_is_click(event)) {
        Rect at = ui_from_window(&view->shell->ui, (Rect){event->x, event->y});
        return rect_has(view->buttons[action], at.x, at.y);
    }
    if (event->type != EVENT_KEY || !event->down || event->repeat) return false;
    switch (action) {
    case ACTION_RENAME: return event->key == KEY_F2;
    case ACTION_PLAY_AGAIN: return event_is_shortcut(event, 'a');
    case ACTION_START:
    case ACTION_LEAVE: return key_is_enter(event->key);
    case ACTION_HIDE_LINK: return event->key == KEY_ESCAPE;
    default: return false;
    }
}

static bool on_event(void *user, const HostEvent *event) {
    OnlineView *view = user;
    if (event_is_shortcut(event, 'c')) {
        copy_link(view);
        return true;
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!online_view_offers(view, action) || !chooses(view, event, action)) continue;
        online_view_act(view, action);
        return true;
    }
    return false;
}

static void draw(void *user, Ui *ui, Scene *scene) {
    (void)scene;
    online_view_draw(user, ui);
}

static void make_qr_code(OnlineView *view) {
    QRcode *code = QRcode_encodeString8bit(view->link, 0, QR_ECLEVEL_L);
    if (!code) return;
    view->qr_side = code->width;
    for (int i = 0; i < code->width * code->width; i++)
        *buffer_extend(&view->qr, 1) = code->data[i] & 1;
    QRcode_free(code);
}

void online_view_init(OnlineView *view, Shell *shell, Online *online, const char *link,
                      void (*store_name)(const Name *name)) {
    static const KeyHelp KEYS[] = {{"Ctrl+C", "Copy the link"}, {0}};
    *view = (OnlineView){shell, online, link, store_name};
    make_qr_code(view);
    shell_add_part(shell, &(ShellPart){.user = view,
                                       .event = on_event,
                                       .tick = tick,
                                       .run = run,
                                       .unpausable = true,
                                       .shows_faults = true,
                                       .outlasts_game = true,
                                       .draw = draw,
                                       .add_to_menu = online_view_add_to_menu,
                                       .keys = KEYS});
    question_init(&view->question, shell, view);
}

void online_view_free(OnlineView *view) {
    buffer_free(&view->qr);
}
