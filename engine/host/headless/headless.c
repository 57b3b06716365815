#include "host/headless/headless.h"

#include "base/limits.h"
#include "os/os.h"

/* Further behind than this, frames are not made up for. */
#define MAX_LAG (100 * NS_PER_MS)

void headless_run(bool (*tick)(void *user), void *user, bool paced) {
    os_catch_stop();
    uint64_t due = paced ? os_now() : 0;
    while (!os_stop_asked() && tick(user)) {
        if (!paced) continue;
        uint64_t now = os_now();
        due = (now > due + MAX_LAG ? now : due) + NS_PER_SECOND / FRAME_RATE;
        os_sleep_until(due);
    }
}

void headless_pass_on_signal(void) {
    os_pass_on_stop();
}
