/* What cart.lua says about a cart. */
#pragma once

#include "input/bindings.h"
#include "input/start.h"
#include "script/fault.h"

enum { INFO_TEXT_MAX = 255, INFO_ABOUT_MAX = 60 /* characters */, INFO_WARNINGS_MAX = 1023 };

typedef struct CartInfo {
    char id[INFO_TEXT_MAX + 1], title[INFO_TEXT_MAX + 1]; /* by default, the cart's name */
    char author[INFO_TEXT_MAX + 1];                       /* by default, empty */
    char about[INFO_TEXT_MAX + 1];                        /* likewise */
    bool has_id, has_players;
    bool folds_touch_pad; /* a page starts with its touch pad put away */
    int height;
    int players; /* the most that it takes; by default MAX_PLAYERS */
    CartStyle style;
    CartKeys keys;
    Limits limits;
    char warnings[INFO_WARNINGS_MAX + 1]; /* lines about what was ignored */
} CartInfo;

/* Runs cart.lua, if there is one, in a sandbox of its own, unless the cart has kept the result. On
 * failure `info` has the defaults. */
bool cart_info_read(const Cart *cart, CartInfo *info, Fault *fault);
