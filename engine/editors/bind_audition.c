/* `audition`: playing the sound or tune that is being edited. */
#include "editors/bindings.h"

static Deck *arg_deck(lua_State *L) {
    return &studio_of(L)->audition.decks[arg_int(L, 1, 1, AUDITION_DECKS) - 1];
}

static int api_audition_load(lua_State *L) {
    const char *name = arg_c_string(L, 2);
    if (!sound_bank_takes(name)) arg_error(L, 2, "must name a sound or a tune");
    Error error;
    const Cart *cart = studio_of(L)->last_built;
    bool loaded =
        deck_load(arg_deck(L), name, arg_string(L, 3), cart ? cart->sounds : NULL, &error);
    return push_outcome(L, loaded, &error);
}

static int api_audition_play(lua_State *L) {
    deck_play(arg_deck(L), arg_int_or(L, 2, 0, INT32_MAX, 0), arg_flag(L, 3));
    return 0;
}

static int api_audition_stop(lua_State *L) {
    deck_stop(arg_deck(L));
    return 0;
}

static int api_audition_position(lua_State *L) {
    double position = deck_position(arg_deck(L));
    lua_pushnumber(L, position);
    return position >= 0;
}

const ApiEntry AUDITION_ENTRIES[] = {
    {"audition.load", api_audition_load, "deck: integer, name: string, text: string",
     "boolean?, string?", "Puts a sound or tune on deck 1 or 2. If it is playing, it carries on."},
    {"audition.play", api_audition_play, "deck: integer, from?: integer, loop?: boolean", "",
     "Starts a deck; a tune, from any step."},
    {"audition.stop", api_audition_stop, "deck: integer", "", "Stops a deck."},
    {"audition.position", api_audition_position, "deck: integer", "number?",
     "The step that is playing, with a fraction."},
    {0},
};
