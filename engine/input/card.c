#include "input/card.h"

#include <stdio.h>

Name name_from(Bytes text) {
    Name line = {""}, name = {""};
    text = text_trim(text);
    utf8_to_line(utf8_take(&text, NAME_MAX_CHARACTERS), NAME_MAX_CHARACTERS, line.text);
    snprintf(name.text, sizeof name.text, "%.*s", BYTES_ARGS(text_trim(bytes_of(line.text))));
    return name;
}

Name name_or_seat(const Name *name, int seat) {
    Name shown = *name;
    if (!shown.text[0]) {
        snprintf(shown.text, sizeof shown.text, seat < 0 ? "A spectator" : "Player %d", seat + 1);
    }
    return shown;
}

bool card_set_data(Card *card, Bytes data) {
    if (data.size > MAX_CARD_DATA) return false;
    if (data.size > 0) memcpy(card->data, data.data, data.size);
    card->size = (uint16_t)data.size;
    return true;
}
