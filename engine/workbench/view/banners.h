/* What is shown across the top of the game about edits. Each returns the height that it took. */
#pragma once

#include "shell/ui.h"
#include "workbench/workbench.h"

enum { HINT_KEY_WIDTH = 9 * UI_CHAR + UI_PAD }; /* of a key such as Shift+F5 */

static inline const char *banner_fit(int room, const char *whole, const char *brief) {
    return ui_text_width(whole) <= room ? whole : brief;
}

int banner_draw_rejection(Ui *ui, Rect area, const Fault *fault, Rejected why);

/* Unless it is `open`, one line stands for them all. */
int banner_draw_notices(Ui *ui, Rect area, Bytes notices, bool open);

int banner_draw_rerun(Ui *ui, Rect area, const Rerun *rerun);
