/* The label of a cartridge whose cart has none of its own. */
#pragma once

#include "formats/screenshot.h"

/* The busiest square of the screen. The caller frees the pixels. */
Picture label_from_screen(const Shot *screen);
