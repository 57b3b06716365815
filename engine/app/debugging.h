/* A live session that an outside editor debugs, over standard input and output. */
#pragma once

#include "app/outputs.h"

typedef struct Debugging Debugging;

/* `connect` is called before a session that needs a window is opened. */
Debugging *debugging_create(bool (*connect)(Error *error));

/* Waits for the editor to launch a cart, and fills `options`. NULL if it leaves instead. */
Session *debugging_await_launch(Debugging *self, SessionOptions *options);

/* Waits for the editor to leave. The session must be closed. */
void debugging_destroy(Debugging *self);
