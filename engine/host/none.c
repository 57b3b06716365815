#include "host/window.h"

bool window_connect(Error *error) {
    return error_set(error, "this Cairn was built without SDL, so it runs only with --headless");
}

bool window_run(Session *first, Guide guide, const WindowOptions *options) {
    (void)guide, (void)options;
    first->kind->close(first);
    return false;
}
