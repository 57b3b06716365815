#include "shell/pacer.h"

#include "base/limits.h"

#include <math.h>

static const double PERIOD = 1.0 / FRAME_RATE;

/* Many "60 Hz" monitors run at 59.94. Giving up this much of each frame lets the game follow them,
 * where it would otherwise jump a frame every 17 seconds. */
static const double MAX_SLIP = 0.002;

/* Refresh times wobble, so at a refresh a frame may run this share of a period early. */
static const double EARLY = 0.15;

int pacer_due(Pacer *pacer, double now, int refresh_rate) {
    if (!pacer->started) *pacer = (Pacer){true, now};
    bool at_refresh = refresh_rate == PACED_BY_REFRESHES;
    double late = now - pacer->next;
    if (late >= PACER_MAX_CATCH_UP * PERIOD) *pacer = (Pacer){true, now}, late = 0;
    int due = (int)floor(1 + late / PERIOD + (at_refresh ? EARLY : 0));
    if (due <= 0) return 0;
    pacer->next += due * PERIOD;
    bool near_frame_rate = refresh_rate == FRAME_RATE || refresh_rate == FRAME_RATE - 1;
    if (at_refresh || (near_frame_rate && due == 1 && late > PERIOD / 2)) {
        double off_grid = now - (pacer->next - PERIOD);
        pacer->next += fmax(-MAX_SLIP * PERIOD, fmin(off_grid, MAX_SLIP * PERIOD));
    }
    return due;
}

double pacer_wait(const Pacer *pacer, double now) {
    return pacer->started ? fmax(pacer->next - now, 0) : 0;
}
