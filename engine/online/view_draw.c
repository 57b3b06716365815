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
    HINTS_HEIGHT = UI_LINE + DIALOG_GAP,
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

static void draw_hints(Dialog *dialog, const char *key, const char *meaning) {
    Rect row = dialog_row(dialog, UI_LINE);
    if (key) row.x = ui_hint(dialog->ui, row.x, row.y + 2, key, meaning);
    ui_hint(dialog->ui, row.x, row.y + 2, "Esc", "menu");
}

static void draw_seat(const OnlineStatus *status, Dialog *dialog, int seat) {
    const SeatNews *news = &status->roster.seats[seat];
    Ui *ui = dialog->ui;
    Rect row = dialog_row(dialog, UI_LINE - 2);
    bool in = news->state == SEAT_PRESENT;
    ui_round(ui, (Rect){row.x, row.y + 1, 5, 5}, in ? UI_GOOD : UI_EDGE);
    int x =
        ui_text(ui, row.x + 2 * UI_CHAR, row.y, in ? UI_BRIGHT : UI_FAINT, "Player %d  ", seat + 1);
    if (seat == status->seat || seat == 0) {
        ui_text(ui, x, row.y, UI_MUTED, seat == status->seat ? "you" : "the host");
    } else if (in) {
        ui_text(ui, x, row.y, UI_MUTED, "%d ms", news->ping_ms);
    } else {
        ui_text(ui, x, row.y, UI_FAINT, news->state == SEAT_LOADING ? "loading" : "not here yet");
    }
}

static void draw_lobby(const OnlineView *view, const OnlineStatus *status, Ui *ui) {
    const char *advice = "Friends join with this invite:";
    int line_length = (dialog_width(ui) - 2 * FIELD_PAD) / UI_CHAR;
    Rect text = {.width = line_length * UI_CHAR, .height = ui->whole.height};
    text.height = ui_paragraph(NULL, text, 0, bytes_of(view->invite));
    int field_height = text.height + 2 * FIELD_PAD - 2;
    int seats_height = status->seats * (UI_LINE - 2 + DIALOG_GAP);
    Dialog dialog =
        dialog_begin(ui, status->seats > 1 ? "Waiting for players" : "Waiting for a guest", UI_EDGE,
                     dialog_text_height(ui, advice) + field_height + 2 * DIALOG_GAP + seats_height +
                         HINTS_HEIGHT);
    dialog_text(&dialog, UI_TEXT, advice);
    Rect field = dialog_row(&dialog, field_height);
    ui_round(ui, field, UI_INK);
    text.x = field.x + FIELD_PAD;
    text.y = field.y + FIELD_PAD;
    ui_paragraph(ui, text, UI_ACCENT, bytes_of(view->invite));
    dialog_row(&dialog, 0);
    for (int seat = 0; seat < status->seats; seat++) draw_seat(status, &dialog, seat);
    draw_hints(&dialog, "Ctrl+C", "copy");
}

static void draw_progress(Ui *ui, const char *title, int percent) {
    Dialog dialog = dialog_begin(ui, title, UI_EDGE, BAR_HEIGHT + DIALOG_GAP + HINTS_HEIGHT);
    Rect bar = dialog_row(&dialog, BAR_HEIGHT);
    ui_fill(ui, bar, UI_RAISED);
    bar.width = bar.width * percent / 100;
    ui_fill(ui, bar, UI_ACCENT);
    draw_hints(&dialog, NULL, NULL);
}

static void draw_message(Ui *ui, const char *title, uint8_t edge, const char *text, bool final) {
    Dialog dialog = dialog_begin(ui, title, edge, dialog_text_height(ui, text) + HINTS_HEIGHT);
    dialog_text(&dialog, UI_TEXT, text);
    draw_hints(&dialog, final ? "Enter" : NULL, "leave");
}

static void draw_ending(const OnlineView *view, const OnlineStatus *status, Ui *ui) {
    const Game *game = view->shell->game;
    Error text = status->farewell;
    text.message[0] = (char)toupper(text.message[0]);
    if (game->state == GAME_FAILED) {
        draw_message(ui, "The game has stopped", UI_ERROR, game->fault.message, true);
    } else if (status->ending != ENDING_AGREED) {
        draw_message(ui, game->booted ? "The game has stopped" : "Could not join", UI_ERROR,
                     text.message, true);
    } else if (text.message[0]) {
        draw_message(ui, "The game is over", UI_EDGE, text.message, true);
    }
}

static void draw_trouble(const OnlineStatus *status, Ui *ui) {
    Error text;
    error_set(&text, "The network or another machine is slow.");
    for (int seat = status->seats - 1; seat > 0; seat--) {
        const SeatNews *news = &status->roster.seats[seat];
        if (news->state == SEAT_LOADING) error_set(&text, "Player %d is coming back.", seat + 1);
        if (news->state != SEAT_ABSENT) continue;
        error_set(&text, "Player %d has lost the connection, and has %d s to come back.", seat + 1,
                  news->seconds_left);
    }
    if (status->cut_off && status->hosting) error_set(&text, "Calling the relay again.");
    if (status->cut_off && !status->hosting) {
        error_set(&text, "Calling the host again, for another %d s.", status->seconds_left);
    }
    draw_message(ui, status->cut_off ? "Connection lost" : "Waiting", UI_WARM, text.message, false);
}

void online_view_draw(const OnlineView *view, Ui *ui) {
    const OnlineStatus *status = online_status(view->online);
    if (status->phase == ONLINE_PLAYING) draw_badge(status, ui);
    if (view->shell->page != PAGE_GAME) return;
    if (status->phase >= ONLINE_CLOSING) {
        draw_ending(view, status, ui);
    } else if (status->phase == ONLINE_PLAYING ? status->stalled_ms >= STALL_MS : status->cut_off) {
        draw_trouble(status, ui);
    } else if (status->phase == ONLINE_CALLING) {
        Error title;
        error_set(&title, "Calling%.*s", view->ticks / DOT_TICKS % 4, "...");
        draw_message(ui, title.message, UI_EDGE, view->invite, false);
    } else if (status->phase == ONLINE_LOBBY) {
        draw_lobby(view, status, ui);
    } else if (status->phase == ONLINE_LOADING || status->catching_up) {
        draw_progress(ui, status->catching_up ? "Catching up" : "Getting the game",
                      status->percent);
    }
}
