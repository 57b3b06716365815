/* The options of every command that plays. */
#pragma once

#include "cli/command.h"

#include <stdint.h>

extern const Option SESSION_OPTIONS[];

typedef struct {
    bool headless, fullscreen, mute, stats, profile;
    bool has_seed;
    int64_t seed;
    int frames;                                                  /* -1 if not given */
    int scale;                                                   /* 0 if not given */
    const char *save, *record, *replay, *screenshot, *gif, *wav; /* NULL if not given */
} SessionOptions;

/* False, once it has said why, on wrong usage. */
bool session_options_read(const Arguments *arguments, SessionOptions *options);
