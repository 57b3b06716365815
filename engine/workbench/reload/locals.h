/* The top-level locals of the edited files, in all three worlds. */
#pragma once

#include "workbench/reload/internal.h"

/* Finds their cells and pairs them up, and lists the moves. */
void locals_find(Reload *reload);

/* Once twins are known: retires those that the new code does not use. */
void locals_retire(Reload *reload);
