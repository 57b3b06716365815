/* Says how many frames are due, so that the game runs at 60 a second on any monitor.
 *
 * Frames fall due on a fixed grid of time. A host waits for pacer_wait, runs the frames that
 * pacer_due gives, and shows the last; showing may block until the monitor's next refresh. The
 * caller gives the time, in seconds from any origin. Starts as {0}. */
#pragma once

#include <stdbool.h>

/* After a longer stall the lost time is dropped, since rushing through it would kill the player. */
enum { PACER_MAX_CATCH_UP = 8 };

typedef struct {
    bool started;
    double next; /* when the next frame is due */
} Pacer;

/* `refresh_rate` is the monitor's in whole hertz, or 0 if unknown. A host that cannot choose when
 * it wakes, but asks at every refresh as a page does, gives PACED_BY_REFRESHES. */
enum { PACED_BY_REFRESHES = -1 };
int pacer_due(Pacer *pacer, double now, int refresh_rate);

/* Seconds until a frame is due; 0 if one is. */
double pacer_wait(const Pacer *pacer, double now);
