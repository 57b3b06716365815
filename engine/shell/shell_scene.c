/* What the shell shows: the game, its parts, any open page, and the latest notice. */
#include "shell/pages.h"

enum { NOTICE_MAX_LINES = 6, FAULT_WIDTH = 300 };

static const Rgb BACKDROP = {5, 4, 12};

/* It keeps to the game's room, so that it covers nothing that a part has beside the game. */
static void draw_notice(Shell *shell, Rect room) {
    Ui *ui = &shell->ui;
    bool trouble = shell->notice_kind == NOTICE_TROUBLE;
    Bytes text = buffer_bytes(&shell->notice);
    Rect within = ui_from_window(ui, room);
    Rect area = {.width =
                     int_min(ui_text_width(buffer_text(&shell->notice)), within.width - 4 * UI_PAD),
                 .height = NOTICE_MAX_LINES * UI_LINE};
    area.height = ui_paragraph(NULL, area, 0, text);
    area.x = within.x + (within.width - area.width) / 2;
    area.y = (room.y + room.height) / ui->scale - area.height - 2 * UI_PAD;
    Rect panel = {area.x - UI_PAD, area.y - UI_PAD + 1, area.width + 2 * UI_PAD,
                  area.height + UI_PAD + 2};
    ui_panel(ui, panel, trouble ? UI_ERROR_DARK : UI_PANEL, trouble ? UI_ERROR : UI_EDGE);
    ui_paragraph(ui, area, UI_BRIGHT, text);
}

/* For players, who cannot mend the cart but can pass the message on. */
static void draw_fault(Shell *shell, bool reportable) {
    Ui *ui = &shell->ui;
    Bytes message = bytes_of(shell->game->fault.message);
    Rect area = {0, 0, int_min(FAULT_WIDTH, ui->whole.width) - 4 * UI_PAD, ui->whole.height / 2};
    area = rect_centered(ui->whole, area.width, ui_paragraph(NULL, area, 0, message));
    Rect panel = {area.x - UI_PAD, area.y - 2 * UI_LINE - UI_PAD, area.width + 2 * UI_PAD,
                  area.height + 4 * UI_LINE + 2 * UI_PAD};
    ui_shade(ui);
    ui_panel(ui, panel, UI_PANEL, UI_ERROR);
    ui_text(ui, area.x, panel.y + UI_PAD + 1, UI_ERROR_LIGHT, "The game has stopped");
    ui_paragraph(ui, area, UI_BRIGHT, message);
    int y = area.y + area.height + UI_LINE;
    if (ui->by_touch) {
        ui_text(ui, area.x, y, UI_MUTED, "Use the menu to restart%s",
                reportable ? " or report" : "");
    } else {
        ui_hint(ui, ui_hint(ui, area.x, y, "Ctrl+R", "restart"), y, "Esc",
                reportable ? "menu, to report it" : "menu");
    }
}

static void draw_legend(Shell *shell, Rect room) {
    LegendContext context = {.game = shell->game,
                             .controls = &shell->controls,
                             .keymap = &shell->keymap,
                             .place = shell->game_place,
                             .room = room};
    legend_draw(&shell->legend, &context, &shell->ui);
}

const Scene *shell_scene(Shell *shell) {
    Game *game = shell->game;
    Scene *scene = &shell->scene;
    Ui *ui = &shell->ui;
    const ShellPart *parts_end = shell->parts + shell->part_count;
    const Shot *picture = game_picture(game);

    Rect room = {0, 0, shell->width, shell->height};
    for (const ShellPart *part = shell->parts; part < parts_end; part++) {
        if (part->reserve) part->reserve(part->user, &room);
    }
    shell->game_place = (shell->settings.fill ? rect_fill : rect_fit)(room, picture->image.width,
                                                                      picture->image.height);
    *scene = (Scene){.backdrop = BACKDROP};
    scene_add(scene, (Layer){picture->image, &picture->palette, NULL, shell->game_place,
                             picture->gradients});

    ui_begin(ui);
    ui->by_touch = controls_by_touch(&shell->controls);
    draw_legend(shell, room);
    bool fault_shown = false, reportable = false;
    for (const ShellPart *part = shell->parts; part < parts_end; part++) {
        if (part->draw) part->draw(part->user, ui, scene);
        fault_shown |= part->shows_faults || (part->covering && *part->covering);
        reportable |= part->takes_reports;
    }
    if (game->state == GAME_FAILED && !fault_shown) draw_fault(shell, reportable);
    if (shell->page != PAGE_GAME) pages_draw(shell);
    if (shell->notice_ticks > 0) draw_notice(shell, room);
    if (ui->used) scene_add(scene, ui_layer(ui));
    shell->changed = false;
    return scene;
}
