/* Calling the reloader or the prompt, which are written in Lua, inside the cart's own state. */
#pragma once

#include "base/note.h"
#include "workbench/reload/natives.h"

enum { MAX_RELOADER_TEXT = 1 << 15 };

typedef struct {
    ReloaderContext context;
    const char *program;  /* "reload/main" or "reload/prompt" */
    const char *argument; /* may be NULL */
    /* What it returns. */
    Note text;
    bool flag;
} ReloaderCall;

void reloader_call(lua_State *L, ReloaderCall *call);
