/* The host with no window and no sound device. */
#pragma once

#include "app/app.h"

/* Takes over `first`, and plays it to its end. False if anything went wrong. Ctrl+C or a request to
 * terminate leaves time to write files, and then ends the process. */
bool headless_run(Session *first);
