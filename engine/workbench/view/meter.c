#include "workbench/view/meter.h"

#include "base/limits.h"

#include <math.h>
#include <stdio.h>

enum { TIME_HEIGHT = 32, MEMORY_HEIGHT = 18, MARGIN = 4, SCALE_TEXT_MAX = 24 };

static const double FRAME_MS = 1000.0 / FRAME_RATE;
static const double MIN_TOP_MS = 0.1;

typedef struct {
    Reading mean, peak;
    double peak_frame_ms;
} Summary;

void meter_add(Meter *meter, Reading reading) {
    meter->readings[meter->next] = reading;
    meter->next = (meter->next + 1) % METER_FRAMES;
    meter->count = int_min(meter->count + 1, METER_FRAMES);
}

/* The newest is 0. */
static const Reading *reading_before(const Meter *meter, int age) {
    return &meter->readings[(meter->next - 1 - age + METER_FRAMES) % METER_FRAMES];
}

static Summary summarise(const Meter *meter) {
    Summary sum = {0};
    for (int age = 0; age < meter->count; age++) {
        const Reading *reading = reading_before(meter, age);
        sum.mean.update_ms += reading->update_ms / meter->count;
        sum.mean.draw_ms += reading->draw_ms / meter->count;
        sum.peak.update_ms = fmax(sum.peak.update_ms, reading->update_ms);
        sum.peak.draw_ms = fmax(sum.peak.draw_ms, reading->draw_ms);
        sum.peak.memory_bytes = fmax(sum.peak.memory_bytes, reading->memory_bytes);
        sum.peak_frame_ms = fmax(sum.peak_frame_ms, reading->update_ms + reading->draw_ms);
    }
    return sum;
}

/* The top of a graph: `least` doubled until it holds `peak`, so that the scale seldom changes. */
static double graph_top(double peak, double least) {
    while (least < peak) least *= 2;
    return least;
}

/* Fills the column for a reading `age` frames old, between two shares of the graph's height. */
static void draw_column(Ui *ui, Rect graph, int age, double from, double to, uint8_t color) {
    int low = (int)ceil(from * graph.height), high = (int)ceil(to * graph.height);
    ui_fill(ui,
            (Rect){graph.x + graph.width - 1 - age, graph.y + graph.height - high, 1, high - low},
            color);
}

static void draw_times(const Meter *meter, Ui *ui, Rect graph, double peak) {
    double top = graph_top(peak, MIN_TOP_MS);
    ui_fill(ui, graph, UI_PANEL);
    for (int age = 0; age < meter->count; age++) {
        const Reading *reading = reading_before(meter, age);
        double update = reading->update_ms / top, both = update + reading->draw_ms / top;
        draw_column(ui, graph, age, 0, update, UI_COOL);
        draw_column(ui, graph, age, update, both, UI_WARM);
    }
    if (top > FRAME_MS) {
        int y = graph.y + graph.height - (int)(FRAME_MS / top * graph.height);
        ui_fill(ui, (Rect){graph.x, y, graph.width, 1}, UI_ERROR);
    }
    char scale[SCALE_TEXT_MAX];
    snprintf(scale, sizeof scale, "%g ms", top);
    ui_fill(ui, (Rect){graph.x, graph.y, ui_text_width(scale) + 3, UI_LINE}, UI_PANEL);
    ui_text(ui, graph.x + 2, graph.y + 2, UI_MUTED, "%s", scale);
}

void meter_draw(const Meter *meter, Ui *ui, int x, int y) {
    Summary sum = summarise(meter);
    int height = 4 * UI_LINE + TIME_HEIGHT + MEMORY_HEIGHT + 3 * MARGIN;
    ui_round(ui, (Rect){x, y, METER_FRAMES + 2 * MARGIN, height}, UI_GLASS);
    x += MARGIN;
    y += MARGIN;
    ui_text(ui, x, y, UI_FAINT, "%-7s%9s%9s", "ms", "mean", "worst");
    y += UI_LINE;
    ui_text(ui, x, y, UI_COOL, "%-7s%9.3f%9.3f", "update", sum.mean.update_ms, sum.peak.update_ms);
    y += UI_LINE;
    ui_text(ui, x, y, UI_WARM, "%-7s%9.3f%9.3f", "draw", sum.mean.draw_ms, sum.peak.draw_ms);
    y += UI_LINE;
    draw_times(meter, ui, (Rect){x, y, METER_FRAMES, TIME_HEIGHT}, sum.peak_frame_ms);
    y += TIME_HEIGHT + MARGIN;

    double now = meter->count > 0 ? reading_before(meter, 0)->memory_bytes : 0;
    ui_text(ui, x, y, UI_GOOD, "%-7s%14.0f KiB", "memory", now / KIB);
    Rect graph = {x, y + UI_LINE, METER_FRAMES, MEMORY_HEIGHT};
    double top = graph_top(sum.peak.memory_bytes, KIB);
    ui_fill(ui, graph, UI_PANEL);
    for (int age = 0; age < meter->count; age++) {
        draw_column(ui, graph, age, 0, reading_before(meter, age)->memory_bytes / top, UI_GOOD);
    }
}
