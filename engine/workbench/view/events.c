/* What the keys and the pointer do to the workbench. */
#include "workbench/view/internal.h"

#include <stdlib.h>

enum { MAX_SLOWDOWN = 8, SCROLL_LINES = 3 };

const KeyHelp WORKBENCH_KEYS[] = {
    {"F2", "Graph frame time and memory"},
    {"F3", "Lua prompt"},
    {"Shift+F4", "Save the state"},
    {"F4", "Load that state"},
    {"F5", "Pause, or play on from here"},
    {"Shift+F5", "Restart and replay to here"},
    {"F6  F7", "Step back, on (Shift: 1 s)"},
    {"F8", "Slow motion"},
    {"Shift+F8", "Back to before the last edit"},
    {"Shift+F9", "Mark this frame"},
    {"F9", "Loop moves from the mark"},
    {"Shift+F10", "Save the run as a replay"},
    {0},
};

void workbench_view_seek(WorkbenchView *view, int frame) {
    workbench_seek(view->workbench, frame);
    view->slow_tick = 0;
    view->seek = NO_SEEK;
    shell_note_jump(view->shell);
}

static void act(WorkbenchView *view, TimeAction action) {
    Workbench *workbench = view->workbench;
    switch (action) {
    case TIME_NOTHING: break;
    case TIME_STEP_BACK: workbench_view_seek(view, workbench->game->frame - 1); break;
    case TIME_STEP_ON: {
        FrameInput live = shell_take_input(view->shell);
        workbench_step(workbench, &live);
        shell_note_jump(view->shell);
        break;
    }
    case TIME_PLAY_OR_PAUSE:
        workbench_pause(workbench, !workbench->paused && !workbench_view_failed(view));
        view->prompt_open &= workbench->paused;
        break;
    case TIME_SPEED:
        view->slowdown = view->slowdown == MAX_SLOWDOWN ? 1 : view->slowdown * 2;
        view->slow_tick = 0;
        shell_note_jump(view->shell);
        break;
    case TIME_MARK:
        workbench_set_mark(workbench);
        shell_notify(view->shell, NOTICE_PLAIN, "Marked frame %d", workbench->mark);
        break;
    case TIME_LOOP: workbench_loop(workbench, !workbench->looping); break;
    case TIME_SEEK: view->seek = view->bar.wanted; break;
    }
}

static void save_replay(WorkbenchView *view) {
    Shell *shell = view->shell;
    const Workbench *workbench = view->workbench;
    if (!shell->hooks.save_replay) return;
    Buffer run = {0};
    bool reproduces = workbench_view_failed(view) && workbench->reproduction.size > 0;
    if (!reproduces) replay_format(&workbench->game->log, &run);
    shell->hooks.save_replay(shell->hooks.user,
                             buffer_bytes(reproduces ? &workbench->reproduction : &run));
    buffer_free(&run);
    if (workbench->game->log.edited && shell->notice_kind == NOTICE_PLAIN) {
        shell_notify(shell, NOTICE_PLAIN,
                     "%s\nThe cart was edited during the run, so it may play differently.",
                     buffer_text(&shell->notice));
    }
}

static void use_state(WorkbenchView *view, bool save) {
    if (save) workbench_save_state(view->workbench);
    bool done = save ? view->workbench->has_state : workbench_load_state(view->workbench);
    const char *outcome = save ? "State saved: F4 loads it" : "State loaded";
    shell_notify(view->shell, NOTICE_PLAIN, "%s",
                 done ? outcome : "No state is saved: Shift+F4 saves one");
    shell_note_jump(view->shell);
}

static void toggle_prompt(WorkbenchView *view) {
    view->prompt_open = !view->prompt_open;
    if (view->prompt_open && !workbench_view_failed(view)) workbench_pause(view->workbench, true);
}

static void toggle_rerun(WorkbenchView *view) {
    if (view->workbench->rerun.kind == RERUN_FROM_START) {
        workbench_cancel_rerun(view->workbench);
    } else {
        workbench_rerun(view->workbench);
    }
    view->prompt_open = false;
    shell_note_jump(view->shell);
}

static void go_back(WorkbenchView *view) {
    bool can = workbench_can_go_back(view->workbench);
    workbench_go_back(view->workbench);
    shell_notify(view->shell, NOTICE_PLAIN, "%s",
                 can ? "This is the game before the last edit. Save a fix, and your moves since "
                       "are played again."
                     : "There has been no edit in this run");
    shell_note_jump(view->shell);
}

static bool on_function_key(WorkbenchView *view, const HostEvent *event) {
    bool shifted = event->modifiers & MODIFIER_SHIFT, forwards = event->key == KEY_F7;
    if (event->key < KEY_F2 || event->key > KEY_F10) return false;
    if (event->repeat && event->key != KEY_F6 && !forwards) return true;
    switch (event->key) {
    case KEY_F2: view->meter_shown = !view->meter_shown; break;
    case KEY_F3: toggle_prompt(view); break;
    case KEY_F4: use_state(view, shifted); break;
    case KEY_F5: shifted ? toggle_rerun(view) : act(view, TIME_PLAY_OR_PAUSE); break;
    case KEY_F8: shifted ? go_back(view) : act(view, TIME_SPEED); break;
    case KEY_F9: act(view, shifted ? TIME_MARK : TIME_LOOP); break;
    case KEY_F10: save_replay(view); break;
    default:
        if (shifted) {
            workbench_view_seek(view, view->workbench->game->frame +
                                          (forwards ? FRAME_RATE : -FRAME_RATE));
        } else {
            act(view, forwards ? TIME_STEP_ON : TIME_STEP_BACK);
        }
    }
    return true;
}

static void to_prompt(WorkbenchView *view, const HostEvent *event) {
    if (event_is_key(event, KEY_ESCAPE)) {
        view->prompt_open = false;
    } else if (event_is_shortcut(event, 'v') && view->shell->hooks.clipboard) {
        char *pasted = view->shell->hooks.clipboard();
        prompt_paste(&view->prompt, pasted);
        free(pasted);
    } else if (prompt_event(&view->prompt, view->workbench, event)) {
        shell_note_jump(view->shell);
    }
}

static bool on_pointer(WorkbenchView *view, HostEvent event) {
    event.x /= view->shell->ui.scale;
    event.y /= view->shell->ui.scale;
    if (event_is_click(&event) && rect_has(view->notices_place, event.x, event.y)) {
        view->notices_ticks = view->notices_ticks > 0 ? 0 : NOTICES_TICKS;
        view->looks = 0;
        return true;
    }
    if (!workbench_view_bar_shown(view)) return false;
    TimeAction action = time_bar_point(&view->bar, view->workbench, &event);
    act(view, action);
    return action != TIME_NOTHING ||
           (event_is_click(&event) && !rect_has(view->room, event.x, event.y));
}

/* Keys going up always reach the game's controls, or they would stay held. */
bool workbench_view_event(void *user, const HostEvent *event) {
    WorkbenchView *view = user;
    if (event->type == EVENT_FOCUS_LOST) view->bar.dragged = TRACK_NONE;
    if (event->type == EVENT_POINTER_MOVE || event->type == EVENT_POINTER_BUTTON)
        return on_pointer(view, *event);
    bool pressed = event->type == EVENT_KEY && event->down, wheel = event->type == EVENT_WHEEL;
    if (pressed && on_function_key(view, event)) return true;
    if (view->workbench->rerun.kind && event_is_key(event, KEY_ESCAPE)) {
        workbench_cancel_rerun(view->workbench);
        return true;
    }

    bool paged = event_is_key(event, KEY_PAGE_UP) || event_is_key(event, KEY_PAGE_DOWN);
    bool report_scrolls = workbench_view_failed(view) && view->fault_scroll_max > 0;
    if (report_scrolls && (paged || (wheel && !view->prompt_open))) {
        int up = wheel ? event->y : event->key == KEY_PAGE_UP ? SCROLL_LINES : -SCROLL_LINES;
        view->fault_scroll =
            int_clamp(view->fault_scroll - up * SCROLL_LINES, 0, view->fault_scroll_max);
    } else if (view->prompt_open && (pressed || wheel || event->type == EVENT_TEXT)) {
        to_prompt(view, event);
    } else if (wheel && view->workbench->paused) {
        int from = view->seek == NO_SEEK ? view->workbench->game->frame : view->seek;
        view->seek = int_max(
            from + (event->x - event->y) * (event->modifiers & MODIFIER_SHIFT ? FRAME_RATE : 1), 0);
    } else {
        return false;
    }
    return true;
}
