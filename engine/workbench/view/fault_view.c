#include "workbench/view/fault_view.h"

#include "base/text.h"
#include "workbench/view/banners.h"

enum {
    CONTEXT_LINES = 2, /* of code, either side of the faulty one */
    HEADER = 20,
    FOOTER = 34,
    HINT_ROW = UI_LINE + 5,
    GUTTER = 6 * UI_CHAR,
    CODE_MAX_BYTES = 400,
};

/* Lays lines down a page that may be longer than its area. */
typedef struct {
    Ui *ui;
    Rect area;
    int line; /* the next one's number; those before 0 have scrolled off */
} Page;

/* False if the next line is out of view. */
static bool next_line(Page *page, int *y) {
    int line = page->line++;
    *y = page->area.y + line * UI_LINE;
    return line >= 0 && (line + 1) * UI_LINE <= page->area.height;
}

/* Wraps `text` into the page from `indent` on. Its first `accent` bytes stand out. */
static void write_wrapped(Page *page, Bytes text, int indent, uint8_t color, size_t accent) {
    TextStyle style = text_style(&FONT_MONO, color);
    style.wrap_width = int_max(page->area.width - indent, UI_CHAR);
    for (bool more = true; more; accent = 0) {
        Bytes line;
        int y;
        more = font_next_line(&style, &text, &line) && text.size > 0;
        if (!next_line(page, &y)) continue;
        int split = (int)size_min(accent, line.size);
        const char *letters = line.size ? (const char *)line.data : "";
        int x = ui_text(page->ui, page->area.x + indent, y, UI_COOL_LIGHT, "%.*s", split, letters);
        ui_text(page->ui, x, y, color, "%.*s", (int)line.size - split, letters + split);
    }
}

/* Each line of `text` starts with a name or a place, up to `separator`. */
static void write_section(Page *page, const char *heading, const char *text,
                          const char *separator) {
    if (!text[0]) return;
    page->line++;
    write_wrapped(page, bytes_of(heading), 0, UI_FAINT, 0);
    TextLines lines = text_lines(bytes_of(text));
    for (Bytes line; text_next_line(&lines, &line);) {
        line = text_trim(line);
        const uint8_t *end = bytes_find(line, separator);
        write_wrapped(page, line, 2 * UI_CHAR, UI_TEXT, end ? (size_t)(end - line.data) : 0);
    }
}

/* Only the faulty line is worth wrapping. */
static void write_code_line(Page *page, int number, Bytes code, bool faulty) {
    char expanded[CODE_MAX_BYTES];
    size_t size = 0;
    for (size_t i = 0; i < code.size && size + 2 <= sizeof expanded; i++) {
        if (code.data[i] == '\t') expanded[size++] = ' ';
        expanded[size++] = (char)(code.data[i] == '\t' ? ' ' : code.data[i]);
    }
    Rect area = page->area;
    TextStyle style = text_style(&FONT_MONO, faulty ? UI_BRIGHT : UI_MUTED), wrapped = style;
    int width = int_max(area.width - GUTTER, UI_CHAR);
    wrapped.wrap_width = faulty ? width : 0;
    Bytes rest = {(const uint8_t *)expanded, size}, row;
    for (bool first = true, more = true; more; first = false) {
        int y;
        more = font_next_line(&wrapped, &rest, &row) && rest.size > 0;
        if (!next_line(page, &y)) continue;
        ui_fill(page->ui, (Rect){area.x - 2, y - 1, area.width + 4, UI_LINE},
                faulty ? UI_ERROR_DARK : UI_PANEL);
        if (first) ui_text(page->ui, area.x, y, faulty ? UI_ERROR_LIGHT : UI_FAINT, "%5d", number);
        ui_text_within(page->ui, &style, row, area.x + GUTTER, y, width);
    }
}

/* Whether the cart's file still has the faulty line in its place: the code that failed may be
 * older than the file. */
static bool file_matches(const CartFile *file, const Fault *fault) {
    TextLines lines = text_lines(cart_file_text(file));
    Bytes source = text_trim(bytes_of(fault->source));
    for (Bytes line; text_next_line(&lines, &line);) {
        if (lines.number == fault->line) return bytes_equal(text_trim(line), source);
    }
    return false;
}

static void write_code(Page *page, const Fault *fault, const Cart *cart) {
    if (fault->line <= 0 || !fault->source[0]) return;
    page->line++;
    const CartFile *file = cart ? cart_file(cart, fault->file) : NULL;
    if (!file || !file_matches(file, fault)) {
        write_code_line(page, fault->line, bytes_of(fault->source), true);
        return;
    }
    TextLines lines = text_lines(cart_file_text(file));
    for (Bytes line;
         text_next_line(&lines, &line) && lines.number <= fault->line + CONTEXT_LINES;) {
        if (lines.number < fault->line - CONTEXT_LINES) continue;
        write_code_line(page, lines.number, line, lines.number == fault->line);
    }
}

static void hint_if_room(Ui *ui, Rect area, int x, int y, const char *key, const char *meaning) {
    int width = ui_text_width(key) + 2 * UI_PAD + ui_text_width(meaning);
    if (x + width <= area.x + area.width) ui_hint(ui, x, y, key, meaning);
}

static int footer_height(const Workbench *workbench) {
    return FOOTER + (workbench_can_go_back(workbench) ? HINT_ROW : 0);
}

static void draw_footer(Ui *ui, Rect area, const Workbench *workbench, bool more) {
    int left = area.x + UI_PAD, x = left, y = area.y + area.height - footer_height(workbench);
    ui_fill(ui, (Rect){area.x, y, area.width, 1}, UI_RAISED);
    y += UI_PAD;
    if (workbench_can_go_back(workbench)) {
        ui_hint(ui, x, y, "Shift+F8",
                banner_fit(area.width - 2 * UI_PAD - HINT_KEY_WIDTH, "back to before the last edit",
                           "before the edit"));
        y += HINT_ROW;
    }
    if (workbench->game->booted) {
        x = ui_hint(ui, x, y, "F5", "retry");
        x = ui_hint(ui, x, y, "F6", "back");
        x = ui_hint(ui, x, y, "F3", "prompt");
    }
    if (more) hint_if_room(ui, area, x, y, "PgDn", "more");
    y += HINT_ROW;
    x = ui_hint(ui, left, y, "Ctrl+R", "restart");
    if (workbench->reproduction.size > 0) hint_if_room(ui, area, x, y, "Shift+F10", "save replay");
}

int fault_view_draw(Ui *ui, Rect area, const Workbench *workbench, int scroll) {
    const Fault *fault = &workbench->game->fault;
    ui_fill(ui, area, UI_GLASS);
    ui_fill(ui, (Rect){area.x, area.y, area.width, HEADER - 2}, UI_ERROR_DARK);
    int x = ui_text(ui, area.x + UI_PAD, area.y + 5, UI_BRIGHT, "Error. ");
    if (workbench->poll)
        ui_text(ui, x, area.y + 5, UI_ERROR_LIGHT, "Save a fix, and the game goes on.");

    Rect text = {area.x + UI_PAD, area.y + HEADER + UI_PAD, area.width - 2 * UI_PAD,
                 area.height - HEADER - UI_PAD - footer_height(workbench)};
    Page page = {ui, text, -scroll};
    write_wrapped(&page, bytes_of(fault->message), 0, UI_BRIGHT, 0);
    write_code(&page, fault, workbench->game->cart);
    write_section(&page, "Locals", fault->locals, " = ");
    write_section(&page, "Traceback", fault->traceback, " ");
    int hidden = page.line - text.height / UI_LINE;
    draw_footer(ui, area, workbench, hidden > 0);
    return int_max(hidden + scroll, 0);
}
