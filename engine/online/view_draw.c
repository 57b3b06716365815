/* What is drawn over an online game: the ping in a corner, and a dialog while it cannot go on. */
#include "online/view.h"
#include "shell/dialog.h"

#include <ctype.h>
#include <stdio.h>

enum {
    FAIR_PING_MS = 100,
    POOR_PING_MS = 200,
    STUMBLE_MS = 100, /* a stall that turns the ping red */
    BARS = 3,
    BADGE_HEIGHT = 9,
    BAR_HEIGHT = 5,
    FIELD_PAD = 4,
    DOT_TICKS = 20,
    BUTTON_HEIGHT = 24,
    BUTTONS_HEIGHT = BUTTON_HEIGHT + DIALOG_GAP,
    SEAT_HEIGHT = UI_LINE - 2,
    QR_MARGIN = 4,     /* modules */
    QR_MAX_SIZE = 100, /* up to which a module is two pixels */
};

static void draw_badge(const OnlineStatus *status, Ui *ui) {
    int bars = status->ping_ms < FAIR_PING_MS ? BARS : status->ping_ms < POOR_PING_MS ? 2 : 1;
    if (status->stalled_ms >= STUMBLE_MS) bars = 0;
    static const uint8_t COLORS[BARS + 1] = {UI_ERROR, UI_WARM, UI_ACCENT, UI_GOOD};
    char label[32];
    if (status->seats == 1 && status->hosting) {
        snprintf(label, sizeof label, "%d watching", status->roster.spectators);
    } else {
        snprintf(label, sizeof label, "%s%d ms", status->seat == NO_SEAT ? "watching, " : "",
                 status->ping_ms);
    }
    TextStyle style = text_style(&FONT_DEFAULT, bars ? UI_TEXT : UI_ERROR_LIGHT);
    int text_x = 2 * BARS + 3;
    int width = text_x + font_measure(&style, bytes_of(label)).width + 1;
    Rect badge = {ui->whole.width - width, ui->whole.height - BADGE_HEIGHT, width, BADGE_HEIGHT};
    ui_fill(ui, badge, UI_GLASS);
    for (int i = 0; i < BARS; i++) {
        int height = 2 * (i + 1);
        ui_fill(ui, (Rect){badge.x + 2 + 2 * i, badge.y + BADGE_HEIGHT - 1 - height, 1, height},
                i < bars || !bars ? COLORS[bars] : UI_EDGE);
    }
    gfx_text(&ui->gfx, &style, bytes_of(label), badge.x + text_x, badge.y + 2);
}

static void draw_centred(Ui *ui, Rect area, int y, uint8_t color, const char *text) {
    ui_text(ui, area.x + (area.width - ui_text_width(text) + 1) / 2, area.y + y, color, "%s", text);
}

static void draw_buttons(OnlineView *view, Dialog *dialog) {
    static const char *const LABELS[ACTION_COUNT][2] = {
        [ACTION_COPY] = {"Copy", "Ctrl+C"},
        [ACTION_RENAME] = {"Name", "F2"},
        [ACTION_START] = {"Start", "Enter"},
        [ACTION_STOP_WAITING] = {"Stop waiting", ""},
        [ACTION_PLAY_AGAIN] = {"Play again", "Ctrl+A"},
        [ACTION_HIDE_LINK] = {"Close", "Esc"},
        [ACTION_LEAVE] = {"Leave", "Enter"},
        [ACTION_MENU] = {"Menu", "Esc"},
    };
    int count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        count += online_view_offers(view, action);
    Rect place = dialog_row(dialog, BUTTON_HEIGHT);
    place.width = (place.width + DIALOG_GAP) / int_max(count, 1) - DIALOG_GAP;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!online_view_offers(view, action)) continue;
        const char *label = LABELS[action][0], *key = LABELS[action][1];
        view->buttons[action] = place;
        ui_round(dialog->ui, place, UI_RAISED);
        draw_centred(dialog->ui, place, *key ? 4 : 9, UI_BRIGHT, label);
        draw_centred(dialog->ui, place, 4 + UI_LINE, UI_MUTED, key);
        place.x += place.width + DIALOG_GAP;
    }
}

static void draw_seat(const OnlineStatus *status, Dialog *dialog, int seat) {
    const SeatNews *news = &status->roster.seats[seat];
    Ui *ui = dialog->ui;
    Rect row = dialog_row(dialog, SEAT_HEIGHT);
    bool in = news->state == SEAT_PRESENT, open = news->state == SEAT_OPEN;
    ui_round(ui, (Rect){row.x, row.y + 1, 5, 5}, in ? UI_GOOD : UI_EDGE);
    Name name = name_or_seat(open ? &(Name){""} : &status->names[seat], seat);
    ui_text(ui, row.x + 2 * UI_CHAR, row.y, in ? UI_BRIGHT : UI_FAINT, "%s", name.text);
    int x = row.x + (NAME_MAX_CHARACTERS + 4) * UI_CHAR;
    if (!in) {
        bool gone = news->state == SEAT_LEFT || news->state == SEAT_LOST;
        ui_text(ui, x, row.y, UI_FAINT,
                open                          ? "not here yet"
                : gone                        ? "has left"
                : news->state == SEAT_LOADING ? "loading"
                                              : "not answering");
    } else if (news->doing == DOING_NAME) {
        ui_text(ui, x, row.y, UI_WARM, "choosing a name");
    } else if (seat == status->seat || seat == 0) {
        ui_text(ui, x, row.y, UI_MUTED, seat == status->seat ? "you" : "the host");
    } else {
        ui_text(ui, x, row.y, UI_MUTED, "%d ms", news->ping_ms);
    }
}

static void draw_qr_code(const OnlineView *view, Ui *ui, Rect place, int scale) {
    ui_fill(ui, place, UI_BRIGHT);
    for (int i = 0; i < view->qr_side * view->qr_side; i++) {
        if (!view->qr.data[i]) continue;
        int x = QR_MARGIN + i % view->qr_side, y = QR_MARGIN + i / view->qr_side;
        ui_fill(ui, (Rect){place.x + x * scale, place.y + y * scale, scale, scale}, UI_INK);
    }
}

/* The link with its QR code, and who is here. */
static void draw_lobby(OnlineView *view, const OnlineStatus *status, Ui *ui) {
    int modules = view->qr_side + 2 * QR_MARGIN, scale = 2 * modules <= QR_MAX_SIZE ? 2 : 1;
    int qr_size = modules * scale, width = dialog_width(ui) - qr_size - DIALOG_GAP;
    Bytes advice = bytes_of("Friends open this link, or scan the code:");
    Rect words = {.width = width, .height = ui->whole.height};
    Rect link = {.width = (width - 2 * FIELD_PAD) / UI_CHAR * UI_CHAR, .height = words.height};
    words.height = ui_paragraph(NULL, words, 0, advice) + DIALOG_GAP;
    link.height = ui_paragraph(NULL, link, 0, bytes_of(view->link));
    int height = int_max(qr_size, words.height + link.height + 2 * FIELD_PAD - 2);

    Error title;
    error_set(&title,
              status->roster.starting_in      ? "Starting in %d"
              : status->phase != ONLINE_LOBBY ? "Invite others"
              : status->round > 0             ? "Starting"
              : status->seats > 1             ? "Waiting for players"
                                              : "Waiting for a guest",
              status->roster.starting_in);
    Dialog dialog = dialog_begin(
        ui, title.message, UI_EDGE,
        height + DIALOG_GAP + (status->seats + 1) * (SEAT_HEIGHT + DIALOG_GAP) + BUTTONS_HEIGHT);
    const char *game = shell_title(view->shell);
    Rect row = dialog_row(&dialog, SEAT_HEIGHT);
    TextStyle style = text_style(&FONT_MONO, UI_MUTED);
    ui_text_within(ui, &style, bytes_of(game), row.x, row.y - 2, row.width);
    row = dialog_row(&dialog, height);
    ui_paragraph(ui, (Rect){row.x, row.y, width, words.height}, UI_TEXT, advice);
    ui_round(ui, (Rect){row.x, row.y + words.height, width, height - words.height}, UI_INK);
    link.x = row.x + FIELD_PAD;
    link.y = row.y + words.height + FIELD_PAD;
    ui_paragraph(ui, link, UI_ACCENT, bytes_of(view->link));
    draw_qr_code(view, ui, (Rect){row.x + row.width - qr_size, row.y, qr_size, qr_size}, scale);
    for (int seat = 0; seat < status->seats; seat++) draw_seat(status, &dialog, seat);
    draw_buttons(view, &dialog);
}

static void draw_progress(OnlineView *view, const OnlineStatus *status, Ui *ui) {
    Dialog dialog = dialog_begin(ui, status->catching_up ? "Catching up" : "Getting the game",
                                 UI_EDGE, BAR_HEIGHT + DIALOG_GAP + BUTTONS_HEIGHT);
    Rect bar = dialog_row(&dialog, BAR_HEIGHT);
    ui_fill(ui, bar, UI_RAISED);
    bar.width = bar.width * status->percent / 100;
    ui_fill(ui, bar, UI_ACCENT);
    draw_buttons(view, &dialog);
}

static void draw_message(OnlineView *view, Ui *ui, const char *title, uint8_t edge,
                         const char *text) {
    Dialog dialog = dialog_begin(ui, title, edge, dialog_text_height(ui, text) + BUTTONS_HEIGHT);
    dialog_text(&dialog, UI_TEXT, text);
    draw_buttons(view, &dialog);
}

static void draw_call(OnlineView *view, const OnlineStatus *status, Ui *ui) {
    Error title;
    error_set(&title, "Calling%.*s", view->ticks / DOT_TICKS % 4, "...");
    draw_message(view, ui, title.message, UI_EDGE,
                 status->call.message[0] ? status->call.message : view->link);
}

static void draw_ending(OnlineView *view, const OnlineStatus *status, Ui *ui) {
    const Game *game = view->shell->game;
    bool failed = game->state == GAME_FAILED;
    Error text = status->farewell;
    text.message[0] = (char)toupper(text.message[0]);
    if (failed) error_set(&text, "%s", game->fault.message);
    if (status->phase == ONLINE_CLOSING && status->stays) {
        error_set(&text, "%s%s%s", text.message, text.message[0] ? "\n" : "",
                  status->hosting ? "The link is still good." : "The host may start another.");
    }
    if (failed || status->ending != ENDING_AGREED) {
        draw_message(view, ui, game->cart ? "The game has stopped" : "Could not join", UI_ERROR,
                     text.message);
    } else if (text.message[0]) {
        draw_message(view, ui, "The game is over", UI_EDGE, text.message);
    }
}

static void draw_trouble(OnlineView *view, const OnlineStatus *status, Ui *ui) {
    Error text;
    error_set(&text, "The network or another machine is slow.");
    for (int seat = status->seats - 1; seat >= 0; seat--) {
        const SeatNews *news = &status->roster.seats[seat];
        Name name = name_or_seat(&status->names[seat], seat);
        bool away = news->doing == DOING_ELSE && seat != status->seat;
        if (news->state == SEAT_ABSENT) {
            error_set(&text, "%s has %s, and has %d s to come back.", name.text,
                      away ? "switched away from the game" : "lost the connection",
                      news->seconds_left);
        } else if (news->state == SEAT_LOADING) {
            error_set(&text, "%s is loading the game.", name.text);
        } else if (news->state == SEAT_PRESENT && away) {
            error_set(&text, "%s has switched away from the game.", name.text);
        }
    }
    if (status->cut_off && status->hosting) error_set(&text, "Calling the relay again.");
    if (status->cut_off && !status->hosting) {
        bool away = status->roster.seats[0].doing == DOING_ELSE;
        error_set(&text, "%s for another %d s.",
                  away ? "The host has switched away from the game. Waiting"
                       : "Calling the host again,",
                  status->seconds_left);
    }
    draw_message(view, ui, status->cut_off ? "Connection lost" : "Waiting", UI_WARM, text.message);
}

void online_view_draw(OnlineView *view, Ui *ui) {
    const OnlineStatus *status = online_status(view->online);
    memset(view->buttons, 0, sizeof view->buttons);
    if (status->phase == ONLINE_PLAYING) draw_badge(status, ui);
    if (view->shell->page != PAGE_GAME || view->question.open) return;
    switch (online_view_showing(view)) {
    case SHOWING_CALL: draw_call(view, status, ui); break;
    case SHOWING_PROGRESS: draw_progress(view, status, ui); break;
    case SHOWING_LOBBY:
    case SHOWING_LINK: draw_lobby(view, status, ui); break;
    case SHOWING_TROUBLE: draw_trouble(view, status, ui); break;
    case SHOWING_ENDING: draw_ending(view, status, ui); break;
    case SHOWING_NONE: break;
    }
}
