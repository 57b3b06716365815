#include "shell/dialog.h"

enum { WIDTH = 236, MARGIN = 9, TITLE_HEIGHT = 24, MAX_TEXT_LINES = 12, FIELD_PAD = 4 };

int dialog_width(const Ui *ui) {
    return int_min(WIDTH, ui->whole.width - 2) - 2 * MARGIN;
}

int dialog_text_height(const Ui *ui, const char *text) {
    Rect area = {.width = dialog_width(ui), .height = MAX_TEXT_LINES * UI_LINE};
    return ui_paragraph(NULL, area, 0, bytes_of(text)) + DIALOG_GAP;
}

Rect dialog_inside(const Ui *ui, int height) {
    return rect_centered(ui->whole, dialog_width(ui), TITLE_HEIGHT + height - DIALOG_GAP);
}

Dialog dialog_begin(Ui *ui, const char *title, uint8_t edge, int height) {
    Dialog dialog = {ui, dialog_inside(ui, height)};
    ui_fill(ui, ui->whole, UI_SHADE);
    ui_panel(ui, rect_inset(dialog.rest, -MARGIN), UI_PANEL, edge);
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

void dialog_field(Ui *ui, Rect field, const LineEdit *line, bool selected) {
    int columns = (field.width - 2 * FIELD_PAD) / UI_CHAR, caret;
    Bytes shown = line_edit_view(line, columns, &caret);
    TextStyle style = text_style(&FONT_MONO, UI_ACCENT);
    int x = field.x + FIELD_PAD, y = field.y + FIELD_PAD;
    ui_round(ui, field, UI_INK);
    if (selected) ui_fill(ui, (Rect){x - 1, y - 1, caret * UI_CHAR, UI_LINE}, UI_COOL_DARK);
    ui_text_within(ui, &style, shown, x, y, columns * UI_CHAR);
    ui_fill(ui, (Rect){x + caret * UI_CHAR - 1, y - 1, 1, UI_LINE}, UI_BRIGHT);
}
