/* A studio beside a running game, as parts of the shell. */
#pragma once

#include "editors/studio.h"
#include "shell/shell.h"

/* The least surface that the editors are laid out for, and the one that they look best on. */
enum { EDITORS_MIN_WIDTH = 584, EDITORS_MIN_HEIGHT = 330 };
enum { EDITORS_WIDTH = 640, EDITORS_HEIGHT = 360 };

typedef struct Editors Editors;

/* Borrows both. Starts the shell's game on the studio's cart. */
Editors *editors_create(Shell *shell, Studio *studio);
void editors_destroy(Editors *editors);

/* Answers the shell's request, so that it plays on. False once the editors have closed, and then
 * `request` is the one that the user made to close them. */
bool editors_follow_request(Editors *editors, ShellRequest *request);
