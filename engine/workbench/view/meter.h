/* Graphs of what the latest frames cost: time in update and in draw, and memory. Starts as {0}. */
#pragma once

#include "shell/ui.h"

enum { METER_FRAMES = 150 };

typedef struct {
    double update_ms, draw_ms, memory_bytes;
} Reading;

typedef struct {
    Reading readings[METER_FRAMES]; /* a ring */
    int next, count;
} Meter;

void meter_add(Meter *meter, Reading reading);
void meter_draw(const Meter *meter, Ui *ui, int x, int y);
