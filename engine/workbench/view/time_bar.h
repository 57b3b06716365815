/* The bar for moving through a run: one track for all of it, one for ten seconds around the frame
 * on show, and a row of buttons. It only says what the user asked for. */
#pragma once

#include "input/event.h"
#include "shell/ui.h"
#include "workbench/workbench.h"

enum { TIME_BAR_HEIGHT = 46 };

typedef enum {
    TIME_NOTHING,
    TIME_STEP_BACK,
    TIME_PLAY_OR_PAUSE,
    TIME_STEP_ON,
    TIME_SPEED,
    TIME_MARK,
    TIME_LOOP,
    TIME_SEEK, /* to `wanted` */
} TimeAction;

typedef enum { TRACK_NONE, TRACK_WHOLE, TRACK_NEAR } TimeTrack;

/* Starts as {0}. */
typedef struct {
    Rect place;   /* on the sheet */
    int near_end; /* the last frame of the close-up track */
    TimeTrack dragged;
    int wanted;
    TimeAction hovered;
} TimeBar;

/* Puts the bar at `place`, and keeps the frame on show within the close-up. */
void time_bar_follow(TimeBar *bar, const Workbench *workbench, Rect place);

/* For pointer events, whose place is in the sheet's pixels. */
TimeAction time_bar_point(TimeBar *bar, const Workbench *workbench, const HostEvent *event);

/* `slowdown` is the ticks that each frame takes. */
void time_bar_draw(const TimeBar *bar, const Workbench *workbench, int slowdown, Ui *ui);
