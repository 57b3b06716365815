#include "workbench/view/view.h"

#include "base/hash.h"
#include "base/memory.h"
#include "workbench/view/banners.h"
#include "workbench/view/fault_view.h"
#include "workbench/view/internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    RERUN_PATIENCE = FRAME_RATE / 4, /* ticks before its progress is shown */
    PROMPT_SHARE = 34,               /* percent of the height */
};

/* A hash of what a saved edit can change in a game that stands still. */
static uint64_t hash_looks(const Workbench *workbench) {
    const Game *game = workbench->game;
    uint64_t hash = hash_number(hash_number(HASH_START, game->state), (uint64_t)game->frame);
    hash = hash_number(hash_number(hash, workbench->rejected), (uint64_t)workbench->reloads);
    hash = hash_number(hash_number(hash, workbench->reproduction.size),
                       (uint64_t)workbench->rerun.frame);
    hash = hash_bytes(hash, workbench->notices.data, workbench->notices.size);
    hash = hash_bytes(hash, workbench->rejection.message, strlen(workbench->rejection.message));
    return hash_bytes(hash, game->fault.message, strlen(game->fault.message));
}

/* The terminal may be out of sight, and a slip such as `_draw` leaves the screen blank. */
static void show_warning(WorkbenchView *view) {
    const Game *game = view->workbench->game;
    if (game->warnings != view->warnings_seen && !workbench_view_failed(view)) {
        shell_notify(view->shell, NOTICE_TROUBLE, "%s", game->warning.message);
    }
    view->warnings_seen = game->warnings;
}

static bool tick(void *user) {
    WorkbenchView *view = user;
    Workbench *workbench = view->workbench;
    workbench_poll(workbench);
    if (view->seek != NO_SEEK && (view->seek != workbench->game->frame || !workbench->paused)) {
        workbench_view_seek(view, view->seek);
    }
    view->seek = NO_SEEK;
    if (!workbench_view_failed(view)) view->fault_scroll = 0;
    if (workbench->reloads != view->reloads_seen) {
        view->reloads_seen = workbench->reloads;
        bool noticed = workbench->noticed != view->noticed_seen;
        view->noticed_seen = workbench->noticed;
        view->notices_ticks = noticed ? NOTICES_TICKS : 0;
        if (!noticed && !workbench_view_failed(view) && !workbench->quiet)
            shell_notify(view->shell, NOTICE_PLAIN, "Reloaded");
        if (workbench->quiet) shell_dismiss_notice(view->shell); /* it told of the old code */
        shell_note_jump(view->shell);
    }
    view->rerun_ticks = workbench->rerun.kind ? view->rerun_ticks + 1 : 0;
    show_warning(view);
    uint64_t before = view->looks;
    view->looks = hash_looks(workbench);
    return (view->notices_ticks > 0 && --view->notices_ticks == 0) || view->looks != before;
}

static bool run_frame(WorkbenchView *view) {
    Game *game = view->workbench->game;
    int before = game->frame;
    FrameInput live = shell_take_input(view->shell);
    bool ran = workbench_tick(view->workbench, &live);
    if (workbench_view_failed(view))
        shell_dismiss_notice(view->shell); /* it would cover the report */
    if (!ran || workbench_view_failed(view)) return false;
    if (game->frame != before + 1) shell_note_jump(view->shell);
    const Output *output = console_output(game->console);
    meter_add(&view->meter,
              (Reading){(double)output->update_ns / 1e6, (double)output->draw_ns / 1e6,
                        (double)console_memory(game->console)});
    view->slow_frame = *game_sound(game);
    return true;
}

/* In slow motion a frame's sound is stretched over its ticks, like a slowed tape. */
static const SoundFrame *run(void *user) {
    WorkbenchView *view = user;
    const Workbench *workbench = view->workbench;
    if (workbench->rerun.kind) {
        /* The tick that began the rerun has also done a reload, so the rerun waits for the next. */
        if (view->rerun_ticks > 1) workbench_tick(view->workbench, NULL);
        if (!workbench->rerun.kind) shell_note_jump(view->shell);
        return NULL;
    }
    if (workbench->paused || workbench->game->state != GAME_RUNNING) {
        workbench_tick(view->workbench, &(FrameInput){0}); /* runs no frame, but notes an error */
        view->slow_tick = 0;
        return NULL;
    }
    if (view->slow_tick == 0 && !run_frame(view)) return NULL;
    view->slow_sound = sound_frame_stretch(&view->slow_frame, view->slow_tick, view->slowdown);
    view->slow_tick = (view->slow_tick + 1) % view->slowdown;
    return &view->slow_sound;
}

static void restart(void *user) {
    WorkbenchView *view = user;
    workbench_restart(view->workbench);
    view->prompt_open = false;
    view->slowdown = 1;
    view->slow_tick = view->notices_ticks = 0;
}

/* Takes a strip off the bottom of the room. */
static Rect dock(WorkbenchView *view, int height) {
    view->room.height -= height;
    return (Rect){view->room.x, view->room.y + view->room.height, view->room.width, height};
}

static void reserve(void *user, Rect *room) {
    WorkbenchView *view = user;
    int scale = view->shell->ui.scale;
    view->room = ui_from_window(&view->shell->ui, *room);
    int whole_height = view->room.height;
    if (workbench_view_bar_shown(view))
        time_bar_follow(&view->bar, view->workbench, dock(view, TIME_BAR_HEIGHT));
    if (view->prompt_open) view->prompt_place = dock(view, whole_height * PROMPT_SHARE / 100);
    if (view->room.height < whole_height) room->height = view->room.height * scale;
}

static void draw(void *user, Ui *ui, Scene *scene) {
    (void)scene;
    WorkbenchView *view = user;
    const Workbench *workbench = view->workbench;
    Rect room = view->room;
    int banner = 0;
    view->notices_place = (Rect){0};
    if (view->rerun_ticks > RERUN_PATIENCE) {
        banner = banner_draw_rerun(ui, room, &workbench->rerun);
    } else if (workbench->rejected) {
        banner = banner_draw_rejection(ui, room, &workbench->rejection, workbench->why);
    } else if (workbench->notices.size > 0) {
        banner = banner_draw_notices(ui, room, buffer_bytes(&workbench->notices),
                                     view->notices_ticks > 0);
        view->notices_place = (Rect){room.x, room.y, room.width, banner};
    }
    room.y += banner;
    room.height -= banner;
    if (workbench_view_failed(view) && !workbench->rerun.kind && !view->fault_hidden) {
        view->fault_scroll_max = fault_view_draw(ui, room, workbench, view->fault_scroll);
    } else if (view->meter_shown) {
        meter_draw(&view->meter, ui, room.x + UI_PAD, room.y + UI_PAD);
    }
    if (view->prompt_open) prompt_draw(&view->prompt, ui, view->prompt_place);
    if (workbench_view_bar_shown(view)) time_bar_draw(&view->bar, workbench, view->slowdown, ui);
}

static void choose_rewind(void *user) {
    WorkbenchView *view = user;
    if (!workbench_view_failed(view)) workbench_pause(view->workbench, true);
    shell_show(view->shell, PAGE_GAME);
}

static void add_to_menu(void *view, Menu *menu) {
    menu_add(menu, (MenuItem){.label = "Rewind", .user = view, .choose = choose_rewind});
}

static bool typing(void *view) {
    return ((const WorkbenchView *)view)->prompt_open;
}

WorkbenchView *workbench_view_create(Shell *shell, Workbench *workbench) {
    WorkbenchView *view = memory_alloc(1, sizeof *view);
    *view = (WorkbenchView){.shell = shell,
                            .workbench = workbench,
                            .seek = NO_SEEK,
                            .slowdown = 1,
                            .reloads_seen = workbench->reloads};
    shell_add_part(shell, &(ShellPart){.user = view,
                                       .event = workbench_view_event,
                                       .tick = tick,
                                       .run = run,
                                       .restart = restart,
                                       .shows_faults = true,
                                       .typing = typing,
                                       .reserve = reserve,
                                       .draw = draw,
                                       .add_to_menu = add_to_menu,
                                       .keys = WORKBENCH_KEYS});
    return view;
}

void workbench_view_destroy(WorkbenchView *view) {
    if (!view) return;
    prompt_free(&view->prompt);
    free(view);
}

void workbench_view_pin_time_bar(WorkbenchView *view, bool pinned) {
    view->bar_pinned = pinned;
}

void workbench_view_hide_fault(WorkbenchView *view, bool hidden) {
    view->fault_hidden = hidden;
    if (hidden) view->fault_scroll_max = 0;
}
