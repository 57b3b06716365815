#include "host/headless/headless.h"

#include "os/os.h"

/* Further behind than this, frames are not made up for. */
#define MAX_LAG (100 * NS_PER_MS)

bool headless_run(Session *first) {
    os_catch_stop();
    App *app = app_create(first, NULL, (Guide){0});
    for (uint64_t due = 0; app->phase != APP_OVER;) {
        if (os_stop_asked()) app_quit(app);
        Wait wait = app_step(app);
        if (wait.for_network) os_sleep_until(os_now() + NS_PER_MS);
        if (!wait.for_frame) continue;
        uint64_t now = os_now();
        due = (now > due + MAX_LAG ? now : due) + NS_PER_SECOND / FRAME_RATE;
        os_sleep_until(due);
    }
    bool fine = app_destroy(app);
    os_pass_on_stop();
    return fine;
}
