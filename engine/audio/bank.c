#include "audio/bank.h"

#include "audio/draft.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

SoundBank *sound_bank_create(void) {
    SoundBank *bank = memory_alloc(1, sizeof *bank);
    sine_cycle_fill(bank->sine_cycle);
    return bank;
}

SoundBank *sound_bank_share(SoundBank *bank) {
    bank->sharers++;
    return bank;
}

void sound_bank_destroy(SoundBank *bank) {
    if (!bank || bank->sharers-- > 0) return;
    for (int i = 0; i < bank->count && !bank->is_borrowed; i++) {
        Score *score = &bank->scores[i];
        for (int track = 0; track < score->track_count; track++) free(score->tracks[track].events);
        free(score->instruments);
        free(score->name);
    }
    for (int i = 0; i < bank->sample_count; i++) {
        sample_release(bank->samples[i].sample);
        free(bank->samples[i].file_name);
        free(bank->samples[i].problem);
    }
    free(bank->samples);
    free(bank->scores);
    if (!bank->is_borrowed) free(bank->tables);
    free(bank);
}

static bool name_between(const char *file_name, const char *folder, const char *ending,
                         Bytes *name) {
    size_t size = strlen(file_name), before = strlen(folder), after = strlen(ending);
    if (size <= before + after || !text_starts_with(file_name, folder)) return false;
    *name = (Bytes){(const uint8_t *)file_name + before, size - before - after};
    return text_ends_with(file_name, ending);
}

static bool identify(const char *file_name, ScoreKind *kind, Bytes *name) {
    *kind = name_between(file_name, "sounds/", ".sound", name) ? SCORE_SOUND : SCORE_MUSIC;
    return *kind == SCORE_SOUND || name_between(file_name, "music/", ".music", name);
}

bool sound_bank_takes(const char *file_name) {
    ScoreKind kind;
    Bytes name;
    return identify(file_name, &kind, &name);
}

int sound_bank_find(const SoundBank *bank, ScoreKind kind, Bytes name) {
    for (int i = 0; i < bank->count; i++) {
        if (bank->scores[i].kind == kind && bytes_is(name, bank->scores[i].name)) return i;
    }
    return -1;
}

static bool read_version(Draft *draft) {
    if (!draft_next_statement(draft)) return true;
    Bytes rest = draft->statement, word;
    if (!text_next_word(&rest, &word) || !text_is_word(word, "version")) return true;
    draft_next_word(draft, &word); /* "version" again, this time for the listener */
    draft_next_word(draft, &word);
    int64_t version;
    if (text_to_integer(word, &version) && version == FORMAT_VERSION) return TELL(draft, "version");
    return draft_fail(draft, "this Cairn reads version %d, not '%.*s'", FORMAT_VERSION,
                      BYTES_ARGS(word));
}

static void add_score(SoundBank *bank, Score score) {
    bank->scores = memory_resize(bank->scores, (size_t)bank->count + 1, sizeof score);
    bank->scores[bank->count++] = score;
}

/* Takes the draft's events. */
static void commit(SoundBank *bank, Draft *draft, Bytes name) {
    Score score = draft->score;
    score.loop_end = score.length;
    score.volume = draft->header.volume;
    score.name = memory_copy(name.data, name.size);
    score.instrument_count = draft->instrument_count;
    score.instruments =
        memory_copy(draft->instruments, (size_t)draft->instrument_count * sizeof(Instrument));
    for (int i = 0; i < score.track_count; i++) {
        Buffer *events = &draft->events[i];
        Event *trimmed = memory_resize(events->data, events->size, 1);
        score.tracks[i] = (Track){trimmed, (int)(events->size / sizeof(Event))};
        *events = (Buffer){0};
    }
    add_score(bank, score);
    bank->event_count += draft->event_count;
    for (int i = 0; i < draft->instrument_count; i++) {
        const Instrument *instrument = &draft->instruments[i];
        int tail = instrument_echo_delay(instrument) * (int)instrument->echo_repeats;
        if (instrument->echo > 0) bank->echo_ticks = int_max(bank->echo_ticks, tail + 1);
    }

    if (draft->tables.size == 0) return;
    size_t added = draft->tables.size / sizeof(WaveTable);
    bank->tables =
        memory_resize(bank->tables, (size_t)bank->table_count + added, sizeof(WaveTable));
    memcpy(bank->tables + bank->table_count, draft->tables.data, draft->tables.size);
    bank->table_count += (int)added;
}

bool sound_bank_add(SoundBank *bank, const char *file_name, Bytes text, Error *error) {
    ScoreKind kind;
    Bytes name;
    if (!identify(file_name, &kind, &name)) {
        return error_set(error, "%s: not sounds/NAME.sound or music/NAME.music", file_name);
    }
    Buffer converted = {0};
    Draft draft = {
        .bank = bank,
        .file_name = file_name,
        .error = error,
        .lines = text_lines(text_to_utf8(text, &converted)),
        .statement = bytes_of(""),
        .score = {.kind = kind},
        .header = DEFAULT_HEADER,
    };
    bool ok = read_version(&draft) &&
              (kind == SCORE_SOUND ? draft_read_sound(&draft) : draft_read_music(&draft));
    if (ok) commit(bank, &draft, name);
    for (int i = 0; i < MAX_CHANNELS; i++) buffer_free(&draft.events[i]);
    for (int i = 0; i < MAX_CHANNELS; i++) buffer_free(&draft.cells[i]);
    buffer_free(&draft.steps);
    buffer_free(&draft.tables);
    buffer_free(&converted);
    return ok;
}

/* ---- Recordings ---- */

bool sound_bank_takes_sample(const char *file_name) {
    Bytes name;
    return name_between(file_name, "music/", ".ogg", &name) ||
           name_between(file_name, "sounds/", ".wav", &name) ||
           name_between(file_name, "sounds/", ".ogg", &name);
}

size_t sound_bank_room(const SoundBank *bank) {
    return MAX_SAMPLE_BYTES - bank->sample_bytes;
}

static SampleFile *add_sample_file(SoundBank *bank, const char *file_name) {
    if (bank->sample_count == 0) sinc_table_fill(&bank->sinc);
    bank->samples =
        memory_resize(bank->samples, (size_t)bank->sample_count + 1, sizeof(SampleFile));
    SampleFile *file = &bank->samples[bank->sample_count++];
    *file = (SampleFile){.file_name = memory_copy_text(file_name)};
    const char *ending = strrchr(file_name, '.');
    bool is_music = name_between(file->file_name, "music/", ending, &file->name);
    if (!is_music) name_between(file->file_name, "sounds/", ending, &file->name);
    file->kind = is_music ? SCORE_MUSIC : SCORE_SOUND;
    return file;
}

void sound_bank_add_sample(SoundBank *bank, const char *file_name, Sample *sample, bool playable) {
    enum { SECONDS_A_MINUTE = 60 };
    SampleFile *file = add_sample_file(bank, file_name);
    file->sample = sample;
    bank->sample_bytes += sample->memory;
    if (!playable) return;
    Score recording = {
        .kind = file->kind,
        .name = memory_copy(file->name.data, file->name.size),
        .track_count = 1,
        .length = sample->length,
        .loop_start = sample->loop_start,
        .loop_end = sample->loop_end,
        .beat = (double)sample->rate * SECONDS_A_MINUTE / sample->tempo,
        .step_time = (double)FRAME_RATE / sample->rate,
        .volume = 1,
        .is_recording = true,
        .sample = bank->sample_count - 1,
    };
    add_score(bank, recording);
}

void sound_bank_add_problem(SoundBank *bank, const char *file_name, const char *why) {
    add_sample_file(bank, file_name)->problem = memory_copy_text(why);
}

Sample *sound_bank_sample(const SoundBank *bank, const char *file_name) {
    for (int i = 0; i < bank->sample_count; i++) {
        if (strcmp(bank->samples[i].file_name, file_name) == 0) return bank->samples[i].sample;
    }
    return NULL;
}

int sound_bank_find_sample(const SoundBank *bank, ScoreKind kind, Bytes name) {
    int found = -1;
    for (int i = 0; i < bank->sample_count; i++) {
        const SampleFile *file = &bank->samples[i];
        if (file->kind != kind || !bytes_equal(file->name, name)) continue;
        const char *preferred = kind == SCORE_SOUND ? ".wav" : ".ogg";
        if (found < 0 || text_ends_with(file->file_name, preferred)) found = i;
    }
    return found;
}

void sound_bank_borrow_samples(SoundBank *bank, const SoundBank *other) {
    bank->lenient = true;
    for (int i = 0; other && i < other->sample_count; i++) {
        const SampleFile *file = &other->samples[i];
        if (file->sample)
            sound_bank_add_sample(bank, file->file_name, sample_retain(file->sample), false);
    }
}
