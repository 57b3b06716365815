#include "online/dialog.h"

enum { WIDTH = 236, MARGIN = 9, TITLE_HEIGHT = 24, MAX_TEXT_LINES = 8 };

int dialog_width(const Ui *ui) {
    return int_min(WIDTH, ui->whole.width - 2) - 2 * MARGIN;
}

int dialog_text_height(const Ui *ui, const char *text) {
    Rect area = {.width = dialog_width(ui), .height = MAX_TEXT_LINES * UI_LINE};
    return ui_paragraph(NULL, area, 0, bytes_of(text)) + DIALOG_GAP;
}

Dialog dialog_begin(Ui *ui, const char *title, uint8_t edge, int height) {
    Rect panel = rect_centered(ui->whole, dialog_width(ui) + 2 * MARGIN,
                               TITLE_HEIGHT + height + 2 * MARGIN - DIALOG_GAP);
    ui_fill(ui, ui->whole, UI_SHADE);
    ui_panel(ui, panel, UI_PANEL, edge);
    Dialog dialog = {ui, rect_inset(panel, MARGIN)};
    Rect row = dialog_row(&dialog, TITLE_HEIGHT - DIALOG_GAP);
    TextStyle style = text_style(&FONT_DEFAULT, UI_BRIGHT);
    style.scale = 2;
    ui_text_within(ui, &style, bytes_of(title), row.x, row.y, row.width);
    return dialog;
}

Rect dialog_row(Dialog *dialog, int height) {
    Rect row = {dialog->rest.x, dialog->rest.y, dialog->rest.width, height};
    dialog->rest.y += height + DIALOG_GAP;
    return row;
}

void dialog_text(Dialog *dialog, uint8_t color, const char *text) {
    Rect row = dialog_row(dialog, dialog_text_height(dialog->ui, text) - DIALOG_GAP);
    ui_paragraph(dialog->ui, row, color, bytes_of(text));
}
