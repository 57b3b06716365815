/* What view.c, which runs and draws the workbench, shares with events.c, which works it. */
#pragma once

#include "workbench/view/meter.h"
#include "workbench/view/prompt.h"
#include "workbench/view/time_bar.h"
#include "workbench/view/view.h"

enum {
    NO_SEEK = -1,
    NOTICES_TICKS = 10 * FRAME_RATE, /* after which they fold up into one line */
};

struct WorkbenchView {
    Shell *shell;
    Workbench *workbench;
    TimeBar bar;
    bool bar_pinned;
    int seek; /* a drag's many moves make one seek a tick */
    int slowdown, slow_tick;
    SoundFrame slow_frame, slow_sound; /* the frame being drawn out, and this tick's part of it */
    Prompt prompt;
    bool prompt_open;
    Meter meter;
    bool meter_shown;
    bool fault_hidden;
    int fault_scroll, fault_scroll_max;
    int reloads_seen, noticed_seen, warnings_seen, notices_ticks;
    int rerun_ticks; /* that the rerun has taken so far */
    Rect notices_place;
    uint64_t looks;          /* a hash, to tell when a game that stands still needs drawing again */
    Rect room, prompt_place; /* on the sheet: what is left for the game, and the prompt */
};

extern const KeyHelp WORKBENCH_KEYS[];

/* For ShellPart. */
bool workbench_view_event(void *user, const HostEvent *event);
void workbench_view_seek(WorkbenchView *view, int frame);

static inline bool workbench_view_failed(const WorkbenchView *view) {
    return view->workbench->game->state == GAME_FAILED;
}

static inline bool workbench_view_bar_shown(const WorkbenchView *view) {
    const Workbench *workbench = view->workbench;
    return workbench->game->booted &&
           (view->bar_pinned || workbench->paused || workbench_view_failed(view) ||
            workbench->looping || view->slowdown > 1);
}
