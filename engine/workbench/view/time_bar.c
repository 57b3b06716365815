#include "workbench/view/time_bar.h"

#include <stdio.h>

enum {
    NEAR_FRAMES = 10 * FRAME_RATE,
    WHOLE_TOP = 2, /* each track's band, in which it can be taken hold of */
    WHOLE_HEIGHT = 10,
    NEAR_TOP = WHOLE_TOP + WHOLE_HEIGHT,
    NEAR_HEIGHT = 15,
    BUTTON_TOP = 29,
    BUTTON_HEIGHT = 14,
    BUTTON_GAP = 2,
    READOUT_MAX = 48,
};

static const struct {
    int width;
    const char *hint;
} BUTTONS[TIME_SEEK] = {
    [TIME_STEP_BACK] = {18, "F6 step back"},  [TIME_PLAY_OR_PAUSE] = {24, "F5 play or pause"},
    [TIME_STEP_ON] = {18, "F7 step on"},      [TIME_SPEED] = {25, "F8 slow motion"},
    [TIME_MARK] = {31, "Shift+F9 mark here"}, [TIME_LOOP] = {31, "F9 loop from mark"},
};

/* A run of frames laid along a band of the sheet. */
typedef struct {
    Rect band;
    int first, last;
} FrameBand;

static FrameBand track_span(const TimeBar *bar, const Workbench *workbench, TimeTrack track) {
    Rect band = {bar->place.x + UI_PAD, bar->place.y, int_max(bar->place.width - 2 * UI_PAD, 2), 0};
    int first = history_first(workbench->history);
    if (track == TRACK_WHOLE) {
        band.y += WHOLE_TOP;
        band.height = WHOLE_HEIGHT;
        return (FrameBand){band, first, workbench_end(workbench)};
    }
    band.y += NEAR_TOP;
    band.height = NEAR_HEIGHT;
    return (FrameBand){band, int_max(bar->near_end - NEAR_FRAMES, first), bar->near_end};
}

static int frame_to_x(FrameBand span, int frame) {
    if (span.last <= span.first) return span.band.x + span.band.width - 1;
    frame = int_clamp(frame, span.first, span.last);
    return span.band.x +
           place_to_pixel(frame, span.first, span.last - span.first, span.band.width - 1);
}

static int x_to_frame(FrameBand span, int x) {
    int frame = place_to_pixel(x, span.band.x, span.band.width - 1, span.last - span.first);
    return int_clamp(span.first + frame, span.first, span.last);
}

static Rect button_place(const TimeBar *bar, TimeAction action) {
    int x = bar->place.x + UI_PAD;
    for (TimeAction before = TIME_STEP_BACK; before < action; before++) {
        x += BUTTONS[before].width + (before == TIME_STEP_ON ? 3 : 1) * BUTTON_GAP;
    }
    return (Rect){x, bar->place.y + BUTTON_TOP, BUTTONS[action].width, BUTTON_HEIGHT};
}

void time_bar_follow(TimeBar *bar, const Workbench *workbench, Rect place) {
    int frame = workbench->game->frame, end = workbench_end(workbench);
    bar->place = place;
    if (bar->dragged == TRACK_NEAR) return;
    if (bar->dragged == TRACK_WHOLE || frame > bar->near_end ||
        frame < bar->near_end - NEAR_FRAMES) {
        bar->near_end = frame + NEAR_FRAMES / 2;
    }
    bar->near_end =
        int_min(int_max(bar->near_end, history_first(workbench->history) + NEAR_FRAMES), end);
}

TimeAction time_bar_point(TimeBar *bar, const Workbench *workbench, const HostEvent *event) {
    if (event_is_click(event)) {
        bar->dragged = TRACK_NONE;
        for (TimeTrack track = TRACK_WHOLE; track <= TRACK_NEAR; track++) {
            Rect band = track_span(bar, workbench, track).band;
            if (event->y >= band.y && event->y < band.y + band.height) bar->dragged = track;
        }
    }
    bar->hovered = TIME_NOTHING;
    if (bar->dragged) {
        bar->wanted = x_to_frame(track_span(bar, workbench, bar->dragged), event->x);
        if (event->type == EVENT_POINTER_BUTTON && !event->down) bar->dragged = TRACK_NONE;
        return TIME_SEEK;
    }
    for (TimeAction action = TIME_STEP_BACK; action < TIME_SEEK; action++) {
        if (rect_has(button_place(bar, action), event->x, event->y)) bar->hovered = action;
    }
    return event_is_click(event) ? bar->hovered : TIME_NOTHING;
}

static void fill_frames(Ui *ui, FrameBand span, int from, int to, int inset, uint8_t color) {
    if (to < span.first || from > span.last) return;
    int left = frame_to_x(span, from), right = frame_to_x(span, to);
    ui_fill(ui, (Rect){left, span.band.y + inset, right - left + 1, span.band.height - 2 * inset},
            color);
}

static void draw_track(Ui *ui, const Workbench *workbench, FrameBand span, bool near) {
    int frame = workbench->game->frame, inset = 3;
    Rect band = span.band;
    ui_fill(ui, (Rect){band.x, band.y + inset, band.width, band.height - 2 * inset}, UI_RAISED);
    fill_frames(ui, span, span.first, frame, inset, UI_COOL_DARK);
    if (workbench->looping) fill_frames(ui, span, workbench->mark, frame, inset, UI_GOOD);
    for (int second = span.first / FRAME_RATE + 1; near && second * FRAME_RATE < span.last;
         second++) {
        fill_frames(ui, span, second * FRAME_RATE, second * FRAME_RATE, inset, UI_PANEL);
    }
    if (workbench->mark > history_first(workbench->history)) {
        fill_frames(ui, span, workbench->mark, workbench->mark, 1, UI_GOOD_LIGHT);
    }
    bool failed = workbench->game->state == GAME_FAILED;
    Rect thumb = {frame_to_x(span, frame) - 2, band.y + 1, 5, band.height - 2};
    ui_round(ui, thumb, failed ? UI_ERROR : near ? UI_ACCENT : UI_BRIGHT);
}

/* A triangle 4 wide and 7 high, with its flat side at x. */
static void draw_arrow(Ui *ui, int x, int middle, int direction, uint8_t color) {
    for (int i = 0; i < 4; i++) {
        ui_fill(ui, (Rect){x + i * direction, middle - 3 + i, 1, 7 - 2 * i}, color);
    }
}

static void draw_button(Ui *ui, Rect place, TimeAction action, bool playing, int slowdown,
                        uint8_t ink) {
    int x = place.x + place.width / 2, y = place.y + place.height / 2;
    if (action == TIME_STEP_BACK || action == TIME_STEP_ON) {
        int direction = action == TIME_STEP_ON ? 1 : -1;
        ui_fill(ui, (Rect){x - 3 * direction, y - 3, 1, 7}, ink);
        draw_arrow(ui, x - direction, y, direction, ink);
    } else if (action == TIME_PLAY_OR_PAUSE && playing) {
        ui_fill(ui, (Rect){x - 3, y - 3, 2, 7}, ink);
        ui_fill(ui, (Rect){x + 1, y - 3, 2, 7}, ink);
    } else if (action == TIME_PLAY_OR_PAUSE) {
        draw_arrow(ui, x - 2, y, 1, ink);
        draw_arrow(ui, x - 1, y, 1, ink);
    } else if (action == TIME_SPEED) {
        ui_text(ui, place.x + 4, y - 3, ink, "1/%d", slowdown);
    } else {
        ui_text(ui, place.x + 4, y - 3, ink, action == TIME_MARK ? "Mark" : "Loop");
    }
}

/* The hovered button's key, or else where in the run this is, as fully as there is room for. */
static void draw_readout(const TimeBar *bar, const Workbench *workbench, Ui *ui) {
    int frame = workbench->game->frame, behind = workbench_end(workbench) - frame;
    Rect last = button_place(bar, TIME_LOOP);
    int right = bar->place.x + bar->place.width - UI_PAD, y = last.y + 4;
    int room = right - last.x - last.width - UI_PAD;
    char text[READOUT_MAX];
    if (bar->hovered) {
        snprintf(text, sizeof text, "%s", BUTTONS[bar->hovered].hint);
    } else {
        snprintf(text, sizeof text, "-%.2f s  frame %d", (double)behind / FRAME_RATE, frame);
    }
    if (!bar->hovered && (behind == 0 || ui_text_width(text) > room)) {
        snprintf(text, sizeof text, "frame %d", frame);
    }
    if (ui_text_width(text) <= room)
        ui_text(ui, right - ui_text_width(text), y, UI_MUTED, "%s", text);
}

void time_bar_draw(const TimeBar *bar, const Workbench *workbench, int slowdown, Ui *ui) {
    ui_fill(ui, bar->place, UI_PANEL);
    ui_fill(ui, (Rect){bar->place.x, bar->place.y, bar->place.width, 1}, UI_EDGE);
    FrameBand whole = track_span(bar, workbench, TRACK_WHOLE),
              near = track_span(bar, workbench, TRACK_NEAR);
    fill_frames(ui, whole, near.first, near.last, 2, UI_FAINT);
    draw_track(ui, workbench, whole, false);
    draw_track(ui, workbench, near, true);

    bool playing = !workbench->paused && workbench->game->state == GAME_RUNNING;
    for (TimeAction action = TIME_STEP_BACK; action < TIME_SEEK; action++) {
        bool on =
            (action == TIME_LOOP && workbench->looping) || (action == TIME_SPEED && slowdown > 1);
        Rect place = button_place(bar, action);
        ui_round(ui, place, on ? UI_ACCENT : action == bar->hovered ? UI_EDGE : UI_RAISED);
        draw_button(ui, place, action, playing, slowdown, on ? UI_INK : UI_TEXT);
    }
    draw_readout(bar, workbench, ui);
}
