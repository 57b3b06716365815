/* One player's input as bytes, for a network, and as words, for a replay. Both are released
 * formats, and nothing else knows what a PlayerInput is made of. */
#pragma once

#include "base/error.h"
#include "input/input.h"

bool player_input_equal(const PlayerInput *a, const PlayerInput *b);

/* The first version of the replay format that has words for it. */
int player_input_version(const PlayerInput *input);

void player_input_put(Buffer *out, const PlayerInput *input);

/* Takes one off the front of `in`. False if there is no good one. */
bool player_input_take(Bytes *in, PlayerInput *input);

/* Appends a line that begins with `start` for each device that differs from `before`. */
void player_input_format(const Held *before, const PlayerInput *now, const OwnButtons *own,
                         const char *start, Buffer *out);

/* Takes the words of one such line off `line`, and changes that device of `input`. A replay is
 * read without its cart, so a button's name that is new to `own` is added to it. */
bool player_input_parse(Bytes *line, OwnButtons *own, PlayerInput *input, Error *error);

/* The words of a replay, in which a `#` ends the line. `what` names the number in an error. */
bool replay_next_word(Bytes *line, Bytes *word);
bool replay_read_integer(Bytes *line, const char *what, int64_t low, int64_t high, int64_t *value,
                         Error *error);

/* Text in double quotes. The first ends a line with `word` and the text. For the second, `out` has
 * room for `most` bytes and a NUL. */
void replay_format_text(const char *word, const char *text, Buffer *out);
bool replay_read_text(Bytes *line, const char *what, char *out, size_t most, Error *error);
