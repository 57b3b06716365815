#include "workbench/view/banners.h"

#include "base/text.h"

enum { MAX_LINES = 8, STRIP = UI_LINE + UI_PAD, HINT_HEIGHT = UI_LINE + 5 };

static int draw_back(Ui *ui, Rect area, int height, uint8_t color) {
    ui_fill(ui, (Rect){area.x, area.y, area.width, height}, UI_GLASS);
    ui_fill(ui, (Rect){area.x, area.y + height, area.width, 1}, color);
    return height + 1;
}

static int draw_banner(Ui *ui, Rect area, uint8_t color, const char *heading, Bytes text,
                       bool hint) {
    Rect body = {area.x + UI_PAD, area.y + STRIP, area.width - 2 * UI_PAD, MAX_LINES * UI_LINE};
    int below = STRIP + ui_paragraph(NULL, body, 0, text) + 3;
    int height = draw_back(ui, area, below + (hint ? HINT_HEIGHT : 0), color);
    ui_text(ui, body.x, area.y + UI_PAD - 2, color, "%s", heading);
    ui_paragraph(ui, body, UI_BRIGHT, text);
    if (hint)
        ui_hint(ui, body.x, area.y + below + 2, "Shift+F5",
                banner_fit(body.width - HINT_KEY_WIDTH, "restart and replay to here",
                           "replay to here"));
    return height;
}

int banner_draw_rejection(Ui *ui, Rect area, const Fault *fault, Rejected why) {
    Buffer text = {0};
    buffer_format(&text, "%s", fault->message);
    Bytes source = text_trim(bytes_of(fault->source));
    if (source.size > 0) buffer_format(&text, "\n%d | %.*s", fault->line, BYTES_ARGS(source));
    int room = area.width - 2 * UI_PAD;
    const char *heading =
        why == REJECTED_RERUN
            ? banner_fit(room, "The replay failed: the game is as it was", "The replay failed")
            : banner_fit(room, "Not reloaded: the old code still runs", "Not reloaded");
    int height =
        draw_banner(ui, area, UI_ERROR_LIGHT, heading, buffer_bytes(&text), why == REJECTED_CLASH);
    buffer_free(&text);
    return height;
}

int banner_draw_notices(Ui *ui, Rect area, Bytes notices, bool open) {
    if (open) return draw_banner(ui, area, UI_ACCENT, "Reloaded, but", text_trim(notices), true);
    int others = -1, place = (int)(bytes_find(notices, ": ") - notices.data);
    for (size_t i = 0; i < notices.size; i++) others += notices.data[i] == '\n';
    int height = draw_back(ui, area, STRIP, UI_ACCENT), y = area.y + UI_PAD - 2;
    int x = ui_text(ui, area.x + UI_PAD, y, UI_ACCENT, "Not applied: ");
    x = ui_text(ui, x, y, UI_BRIGHT, "%.*s", place, (const char *)notices.data);
    if (others > 0) x = ui_text(ui, x, y, UI_BRIGHT, " +%d", others);
    int key = area.x + area.width - UI_PAD - ui_text_width("Shift+F5");
    if (key > x + UI_PAD) ui_text(ui, key, y, UI_MUTED, "Shift+F5");
    return height;
}

int banner_draw_rerun(Ui *ui, Rect area, const Rerun *rerun) {
    enum { BAR = 4 };
    int height = draw_back(ui, area, STRIP + BAR + UI_PAD + HINT_HEIGHT, UI_ACCENT);
    int64_t done = rerun->frame - rerun->first, whole = int_max(rerun->last - rerun->first, 1);
    Rect bar = {area.x + UI_PAD, area.y + STRIP, area.width - 2 * UI_PAD, BAR};
    ui_text(ui, bar.x, area.y + UI_PAD - 2, UI_ACCENT, "Replaying frame %d of %d", rerun->frame,
            rerun->last);
    ui_fill(ui, bar, UI_RAISED);
    ui_fill(ui, (Rect){bar.x, bar.y, (int)(bar.width * done / whole), BAR}, UI_ACCENT);
    ui_hint(ui, bar.x, bar.y + BAR + UI_PAD, "Esc",
            rerun->kind == RERUN_FROM_START ? "cancel" : "stop here");
    return height;
}
