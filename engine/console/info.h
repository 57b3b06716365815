/* What cart.lua says about a cart. */
#pragma once

#include "input/buttons.h"
#include "script/fault.h"

enum { INFO_TEXT_MAX = 255, INFO_ABOUT_MAX = 60 /* characters */ };

typedef struct {
    char id[INFO_TEXT_MAX + 1], title[INFO_TEXT_MAX + 1]; /* by default, the cart's name */
    char author[INFO_TEXT_MAX + 1];                       /* by default, empty */
    char about[INFO_TEXT_MAX + 1];                        /* likewise */
    bool has_id, has_players;
    int height;
    int players; /* the most that it takes; by default MAX_PLAYERS */
    CartStyle style;
    OwnButtons own_buttons;
} CartInfo;

/* Runs cart.lua, if there is one, in a sandbox of its own. On failure `info` has the defaults. */
bool cart_info_read(const Cart *cart, CartInfo *info, Fault *fault);
