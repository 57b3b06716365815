/* What is shown across the top of the game about edits. Each returns the height that it took. */
#pragma once

#include "shell/ui.h"
#include "workbench/workbench.h"

/* `clashed` adds the key that takes the edit up after all. */
int banner_draw_rejection(Ui *ui, Rect area, const Fault *fault, bool clashed);

/* Unless it is `open`, one line stands for them all. */
int banner_draw_notices(Ui *ui, Rect area, Bytes notices, bool open);

int banner_draw_rerun(Ui *ui, Rect area, const Rerun *rerun);
