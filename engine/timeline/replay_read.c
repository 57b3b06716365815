/* Reading a replay's text. Lines may come in any order, so those of input are gathered and sorted
 * before they are recorded. */
#include "base/text.h"
#include "formats/save_data.h"
#include "input/encoding.h"
#include "timeline/replay.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    int frame, number, player;
    Bytes words; /* of its device, already checked */
} InputLine;

typedef struct {
    Replay replay;
    Buffer lines; /* of InputLine */
    bool has_end;
    const char *name;
    int own_count; /* of the buttons that `replay.mentions` tells of */
    int number;
    Error *error;
} Reader;

static bool read_hex(Reader *reader, Bytes word, Buffer *out) {
    for (size_t i = 0; i < word.size; i += 2) {
        int high = text_hex_digit(word.data[i]);
        int low = i + 1 < word.size ? text_hex_digit(word.data[i + 1]) : -1;
        if (high < 0 || low < 0) return error_set(reader->error, "expected pairs of hex digits");
        *buffer_extend(out, 1) = (uint8_t)(high << 4 | low);
    }
    return true;
}

static bool read_cart_hash(Reader *reader, Bytes word) {
    Buffer bytes = {0};
    bool ok = read_hex(reader, word, &bytes) && bytes.size == sizeof(uint64_t);
    for (size_t i = 0; i < bytes.size; i++) {
        reader->replay.cart_hash = reader->replay.cart_hash << 8 | bytes.data[i];
    }
    buffer_free(&bytes);
    reader->replay.has_cart_hash = true;
    return ok || error_set(reader->error, "a cart's hash is 16 hex digits");
}

static bool read_int(Reader *reader, Bytes *line, const char *what, int low, int high, int *value) {
    int64_t number;
    if (!replay_read_integer(line, what, low, high, &number, reader->error)) return false;
    *value = (int)number;
    return true;
}

static bool read_card(Reader *reader, bool is_name, Bytes *line) {
    int player;
    if (!read_int(reader, line, "a player", 1, MAX_PLAYERS, &player)) return false;
    Card *card = &reader->replay.cards[player - 1];
    if (is_name) {
        Name given;
        if (!replay_read_text(line, "in a name", given.text, NAME_MAX_BYTES, reader->error))
            return false;
        card->name = name_from(bytes_of(given.text));
        return utf8_length(text_trim(bytes_of(given.text))) <= NAME_MAX_CHARACTERS ||
               error_set(reader->error, "a name is at most %d characters", NAME_MAX_CHARACTERS);
    }
    Bytes word;
    Buffer data = {0};
    buffer_set(&data, card_data(card));
    replay_next_word(line, &word);
    bool ok = read_hex(reader, word, &data) &&
              (card_set_data(card, buffer_bytes(&data)) ||
               error_set(reader->error, "a player's data is at most %d bytes", MAX_CARD_DATA));
    buffer_free(&data);
    return ok;
}

static bool read_setting(Reader *reader, Bytes name, Bytes *line) {
    Replay *replay = &reader->replay;
    int64_t number;
    Bytes word;
    if (text_is_word(name, "cairn-replay")) {
        if (!replay_read_integer(line, "the version", 1, INT32_MAX, &number, reader->error))
            return false;
        return number <= REPLAY_VERSION ||
               error_set(reader->error, "version %d of the format needs a newer Cairn",
                         (int)number);
    } else if (text_is_word(name, "seed")) {
        replay->has_seed = true;
        return replay_read_integer(line, "the seed", INT64_MIN, INT64_MAX, &replay->seed,
                                   reader->error);
    } else if (text_is_word(name, "players")) {
        return read_int(reader, line, "players", 1, MAX_PLAYERS, &replay->player_count);
    } else if (text_is_word(name, "memory")) {
        return read_int(reader, line, "memory", MEMORY_MIB_MIN, MEMORY_MIB_MAX,
                        &replay->limits.memory_mib);
    } else if (text_is_word(name, "frame-limit")) {
        return read_int(reader, line, "frame-limit", FRAME_SECONDS_MIN, FRAME_SECONDS_MAX,
                        &replay->limits.frame_seconds);
    } else if (text_is_word(name, "end")) {
        reader->has_end = true;
        return read_int(reader, line, "the end", 0, MAX_REPLAY_FRAME, &replay->end);
    } else if (text_is_word(name, "cart")) {
        replay_next_word(line, &word);
        return read_cart_hash(reader, word);
    } else if (text_is_word(name, "save")) {
        replay->has_save = true;
        replay_next_word(line, &word);
        return bytes_is(word, "-") || read_hex(reader, word, &replay->save);
    } else if (text_is_word(name, "name") || text_is_word(name, "data")) {
        return read_card(reader, text_is_word(name, "name"), line);
    } else if (text_is_word(name, "online")) {
        replay->online = true;
    } else if (text_is_word(name, "edited")) {
        replay->edited = true;
    } else if (text_is_word(name, "report")) {
        replay->report = true;
    } else {
        return error_set(reader->error,
                         "a line starts with a frame number or a setting such as "
                         "'seed', not with '%.*s'",
                         WORD_ARGS(name));
    }
    return true;
}

static bool read_input(Reader *reader, Bytes *line) {
    InputLine read = {.number = reader->number};
    if (!read_int(reader, line, "a frame", 1, MAX_REPLAY_FRAME, &read.frame)) return false;
    Bytes rest = *line, word;
    replay_next_word(&rest, &word);
    int64_t player;
    if (word.size > 1 && (word.data[0] == 'p' || word.data[0] == 'P') &&
        text_to_integer(bytes_after(word, 1), &player)) {
        if (player < 1 || player > MAX_PLAYERS) {
            return error_set(reader->error, "the players are p1 to p%d", MAX_PLAYERS);
        }
        read.player = (int)player - 1;
        *line = rest;
    }
    read.words = *line;
    buffer_append(&reader->lines, &read, sizeof read);
    Replay *replay = &reader->replay;
    bool parsed = player_input_parse(line, &replay->own, &(PlayerInput){0}, reader->error);
    for (; reader->own_count < MAX_OWN_BUTTONS && replay->own.names[reader->own_count][0];
         reader->own_count++) {
        buffer_format(&replay->mentions, "%s:%d\n", reader->name, reader->number);
    }
    return parsed;
}

static bool read_line(Reader *reader, Bytes line) {
    Bytes rest = line, word;
    if (!replay_next_word(&rest, &word)) return true;
    if (strchr("-0123456789", word.data[0])) {
        rest = line;
        if (!read_input(reader, &rest)) return false;
    } else if (!read_setting(reader, word, &rest)) {
        return false;
    }
    return !replay_next_word(&rest, &word) ||
           error_set(reader->error, "'%.*s' is one word too many", WORD_ARGS(word));
}

static int compare_lines(const void *first, const void *second) {
    const InputLine *a = first, *b = second;
    return a->frame != b->frame ? a->frame - b->frame : a->number - b->number;
}

static void record_lines(Reader *reader) {
    InputLine *lines = (InputLine *)reader->lines.data;
    size_t count = reader->lines.size / sizeof *lines;
    if (count == 0) return;
    qsort(lines, count, sizeof *lines, compare_lines);
    for (InputLine *line = lines; line < lines + count; line++) {
        ReplayTrack *track = &reader->replay.tracks[line->player];
        PlayerInput input = replay_track_input(track, line->frame);
        player_input_parse(&line->words, &reader->replay.own, &input, reader->error);
        replay_track_record(track, line->frame, &input);
    }
    if (!reader->has_end) reader->replay.end = lines[count - 1].frame;
}

bool replay_parse(Replay *replay, const char *name, Bytes text, Error *error) {
    Reader reader = {.name = name, .error = error};
    Buffer converted = {0};
    TextLines lines = text_lines(text_to_utf8(text, &converted));
    bool ok = true;
    for (Bytes line; ok && text_next_line(&lines, &line);) {
        reader.number = lines.number;
        ok = read_line(&reader, line) ||
             error_set(error, "%s:%d: %s", name, lines.number, error->message);
    }
    for (int i = 0; ok && i <= MAX_PLAYERS; i++) {
        const Replay *read = &reader.replay;
        Bytes save = i < MAX_PLAYERS ? card_data(&read->cards[i]) : buffer_bytes(&read->save);
        ok = save.size == 0 || save_data_check(save, error) ||
             error_set(error, "%s: its save data is unusable: %s", name, error->message);
    }
    if (ok) record_lines(&reader);
    replay_free(ok ? replay : &reader.replay);
    if (ok) *replay = reader.replay;
    buffer_free(&reader.lines);
    buffer_free(&converted);
    return ok;
}
