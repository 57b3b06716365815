/* What a player brings to an online game, and takes home again: their name, and the data that the
 * cart keeps for them. A card starts as {0}, and holds no pointers. */
#pragma once

#include "base/text.h"

enum {
    NAME_MAX_CHARACTERS = 12,
    NAME_MAX_BYTES = NAME_MAX_CHARACTERS * UTF8_MAX_BYTES,
    MAX_CARD_DATA = 1000, /* with the name, it travels as one message */
};

/* One line of printable UTF-8, or empty. */
typedef struct {
    char text[NAME_MAX_BYTES + 1];
} Name;

typedef struct {
    Name name;
    uint16_t size;
    uint8_t data[MAX_CARD_DATA]; /* as in formats/save_data.h */
} Card;

/* Makes a name of any text, by trimming it and cutting it short. */
Name name_from(Bytes text);

/* The name, or "Player 2" for one that is empty. `seat` counts from 0; a negative one watches. */
Name name_or_seat(const Name *name, int seat);

static inline Bytes card_data(const Card *card) {
    return (Bytes){card->data, card->size};
}

/* False if it does not fit. */
bool card_set_data(Card *card, Bytes data);
