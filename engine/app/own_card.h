/* What this machine's player brings to online games, as files: their name, and each cart's data for
 * them. That is kept apart from the cart's save, so no host's cart can read or change a save. */
#pragma once

#include "console/info.h"
#include "input/card.h"

/* The first time, it makes one up and keeps it. */
Name own_name_load(void);

/* Trouble is told on stderr. */
void own_name_store(const Name *name);
void own_card_load(void *unused, const CartInfo *info, Card *card);
void own_card_store(void *unused, const CartInfo *info, Bytes data);
