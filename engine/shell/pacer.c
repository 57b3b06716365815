#include "shell/pacer.h"

#include "base/limits.h"

#include <math.h>

static const double PERIOD = 1.0 / FRAME_RATE;

/* Many "60 Hz" monitors run at 59.94. Giving up this much of each frame lets the game follow them,
 * where it would otherwise jump a frame every 17 seconds. */
static const double MAX_SLIP = 0.002;

int pacer_due(Pacer *pacer, double now, int refresh_rate) {
    if (!pacer->started) *pacer = (Pacer){true, now};
    double late = now - pacer->next;
    if (late < 0) return 0;
    if (late >= PACER_MAX_CATCH_UP * PERIOD) {
        pacer->next = now + PERIOD;
        return 1;
    }
    int due = 1 + (int)(late / PERIOD);
    pacer->next += due * PERIOD;

    bool near_frame_rate = refresh_rate == FRAME_RATE || refresh_rate == FRAME_RATE - 1;
    if (near_frame_rate && due == 1 && late > PERIOD / 2) pacer->next += MAX_SLIP * PERIOD;
    return due;
}

double pacer_wait(const Pacer *pacer, double now) {
    return pacer->started ? fmax(pacer->next - now, 0) : 0;
}
