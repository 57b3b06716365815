/* Reads a .sound file. Each layer is one instrument and one pattern, on a track of its own. */
#include "audio/draft.h"

static void add_layer(Draft *draft) {
    draft_add_pattern(draft, bytes_of(""), draft->instrument_count);
    draft_add_instrument(draft, bytes_of(""));
    TELL(draft, "layer");
}

static bool read_word(Draft *draft, Bytes word) {
    const Pattern *layer = &draft->patterns[draft->pattern_count - 1];
    const Setting *setting = setting_find(OF_SOUND, word);
    if (!setting) setting = setting_find(OF_INSTRUMENT, word);
    if (setting) return draft_read_setting(draft, setting);
    if (text_is_word(word, "loop")) {
        draft->score.loop_start = layer->length;
        return TELL(draft, "loop", .number = layer->length);
    }
    if (!text_is_word(word, "layer")) return draft_read_step(draft, word);
    if (layer->count == 0) return TELL(draft, "nothing"); /* the first may have the line too */
    if (draft->pattern_count == MAX_LAYERS) {
        return draft_fail(draft, "a sound can have at most %d layers", MAX_LAYERS);
    }
    add_layer(draft);
    return true;
}

static bool write_layers(Draft *draft) {
    Score *score = &draft->score;
    score->step_time = draft->header.step;
    score->track_count = draft->pattern_count;
    for (int i = 0; i < score->track_count; i++) {
        if (draft->patterns[i].count == 0) {
            return draft_fail(draft, "there is nothing to play: add steps, such as C4 E4 G4");
        }
        score->length = int_max(score->length, draft->patterns[i].length);
    }
    if (score->loop_start == score->length) return draft_fail(draft, "loop needs steps after it");
    for (int i = 0; i < score->track_count; i++) {
        Part part = {.pattern = &draft->patterns[i], .instrument = i, .repeats = 1, .level = 1};
        int at = 0;
        if (!draft_write_part(draft, i, &part, &at, score->length)) return false;
        if (at < score->length && !draft_write_release(draft, i, at)) return false;
    }
    return true;
}

bool draft_read_sound(Draft *draft) {
    add_layer(draft);
    return draft_read_words(draft, read_word) && write_layers(draft);
}
