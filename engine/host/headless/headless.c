#include "host/headless/headless.h"

#include "base/limits.h"
#include "os/clock.h"

#include <signal.h>

/* Further behind than this, frames are not made up for. */
#define MAX_LAG (100 * NS_PER_MS)

static volatile sig_atomic_t stop_signal;

static void on_stop(int signal_number) {
    stop_signal = signal_number;
}

void headless_run(bool (*tick)(void *user), void *user, bool paced) {
    /* A second signal ends the process at once. */
    const struct sigaction action = {.sa_handler = on_stop,
                                     .sa_flags = (int)SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    uint64_t due = paced ? clock_now() : 0;
    while (!stop_signal && tick(user)) {
        if (!paced) continue;
        uint64_t now = clock_now();
        due = (now > due + MAX_LAG ? now : due) + NS_PER_SECOND / FRAME_RATE;
        clock_sleep_until(due);
    }
}

void headless_pass_on_signal(void) {
    if (stop_signal) raise(stop_signal);
}
