/* Gives each live closure of an edited file its new code, and a notice to those that cannot have
 * it. */
#pragma once

#include "workbench/reload/internal.h"

/* Makes the replacements. They keep the variables and the serial numbers of the old ones. */
void closures_rebuild(Reload *reload);

/* Gives notice of coroutines in the middle of changed functions, and of changes that only init
 * would run. Then it tags the live code with its place in the new version. */
void closures_finish(Reload *reload);
