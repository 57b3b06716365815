/* The see-through sheet over the whole window on which the console draws its menus and the
 * workbench, and their common look. Its pixels are finer than the game's, and grow with the window.
 */
#pragma once

#include "gfx/font.h"
#include "shell/scene.h"

/* The default palette's colours by their job, and two more that let the game show through. */
enum {
    UI_INK = 0,
    UI_PANEL = 1,
    UI_RAISED = 2,
    UI_EDGE = 3,
    UI_FAINT = 4,
    UI_MUTED = 5,
    UI_TEXT = 6,
    UI_BRIGHT = 7,
    UI_ERROR_DARK = 8,
    UI_ERROR = 10,
    UI_ERROR_LIGHT = 11,
    UI_WARM = 17,
    UI_ACCENT = 18,
    UI_GOOD = 22,
    UI_GOOD_LIGHT = 23,
    UI_COOL_DARK = 25,
    UI_COOL = 26,
    UI_COOL_LIGHT = 27,
    UI_SHADE = 253,
    UI_GLASS = 254,
};

enum {
    UI_CHAR = FONT_MONO_WIDTH,
    UI_LINE = FONT_MONO_HEIGHT + 1,
    UI_PAD = 6,
    UI_ROOMY_WIDTH = 320, /* unless a part wants more */
    UI_ROOMY_HEIGHT = 280,
};

typedef struct {
    Gfx gfx;
    uint8_t opacity[256];
    int roomy_width, roomy_height; /* the scale is the largest that leaves this many pixels */
    int scale;                     /* window pixels to one of the sheet's */
    Rect whole;                    /* the part of the sheet that is wholly in the window */
    bool by_touch;                 /* so hints name no keys */
    bool used; /* something was drawn since ui_begin; every drawing starts with a ui_ call */
} Ui;

void ui_init(Ui *ui);
void ui_free(Ui *ui);
void ui_want_room(Ui *ui, int width, int height); /* from the next ui_resize */
void ui_resize(Ui *ui, int window_width, int window_height);
void ui_begin(Ui *ui);
Layer ui_layer(const Ui *ui);
/* From the window's pixels to the sheet's. */
Rect ui_from_window(const Ui *ui, Rect rect);

void ui_fill(Ui *ui, Rect rect, uint8_t color);
void ui_round(Ui *ui, Rect rect, uint8_t color);

/* Darkens the game and all that has been drawn over it. */
void ui_shade(Ui *ui);

/* A rounded box with an edge and a shadow. */
void ui_panel(Ui *ui, Rect rect, uint8_t color, uint8_t edge);

/* One line of monospaced text. Returns the x that follows it. */
int ui_text(Ui *ui, int x, int y, uint8_t color, const char *format, ...) PRINTF_LIKE(5, 6);

/* One line in any style, cut short with an ellipsis if it is wider than `width`. */
void ui_text_within(Ui *ui, const TextStyle *style, Bytes text, int x, int y, int width);

/* Monospaced text wrapped to the area's width. Draws the lines that fit, and returns the height
 * that they take. With no `ui` it only measures. */
int ui_paragraph(Ui *ui, Rect area, uint8_t color, Bytes text);

/* A key's name on a cap, then what it does. Returns the x where another may follow. */
int ui_hint(Ui *ui, int x, int y, const char *key, const char *meaning);

/* The console's mark, a pile of stones, UI_LOGO_SIZE * `scale` each way. */
enum { UI_LOGO_SIZE = 12 };
void ui_logo(Ui *ui, int x, int y, int scale);

/* The mark alone, as a window's icon. */
Image ui_logo_image(void);

int ui_text_width(const char *text);
