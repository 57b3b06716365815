/* A bank as a run of bytes: its structs as they are in memory, then what they point to. The widest
 * come first, which keeps each aligned. */
#include "audio/bank.h"

#include "audio/score.h"
#include "base/memory.h"

#include <assert.h>
#include <string.h>

typedef struct {
    int count, table_count, echo_ticks, event_count;
} Head;

void sound_bank_write(const SoundBank *bank, Buffer *out) {
    assert(bank->sample_count == 0);
    Head head = {bank->count, bank->table_count, bank->echo_ticks, bank->event_count};
    buffer_append(out, &head, sizeof head);
    const Score *end = bank->scores + bank->count;
    buffer_append(out, bank->scores, (size_t)bank->count * sizeof(Score));
    buffer_append(out, bank->tables, (size_t)bank->table_count * sizeof(WaveTable));
    for (const Score *score = bank->scores; score < end; score++) {
        buffer_append(out, score->instruments,
                      (size_t)score->instrument_count * sizeof(Instrument));
        for (int i = 0; i < score->track_count; i++) {
            const Track *track = &score->tracks[i];
            buffer_append(out, track->events, (size_t)track->count * sizeof(Event));
        }
    }
    for (const Score *score = bank->scores; score < end; score++)
        buffer_append(out, score->name, strlen(score->name) + 1);
}

static void *take(Bytes *in, int count, size_t each) {
    void *start = (void *)in->data;
    assert((size_t)count * each <= in->size);
    *in = bytes_after(*in, (size_t)count * each);
    return start;
}

void sound_bank_read(SoundBank *bank, Bytes in) {
    assert(bank->count == 0 && bank->sample_count == 0);
    const Head *head = take(&in, 1, sizeof(Head));
    bank->is_borrowed = true;
    bank->count = head->count;
    bank->table_count = head->table_count;
    bank->echo_ticks = head->echo_ticks;
    bank->event_count = head->event_count;
    bank->scores =
        memory_copy(take(&in, bank->count, sizeof(Score)), (size_t)bank->count * sizeof(Score));
    bank->tables = take(&in, bank->table_count, sizeof(WaveTable));
    const Score *end = bank->scores + bank->count;
    for (Score *score = bank->scores; score < end; score++) {
        score->instruments = take(&in, score->instrument_count, sizeof(Instrument));
        for (int i = 0; i < score->track_count; i++)
            score->tracks[i].events = take(&in, score->tracks[i].count, sizeof(Event));
    }
    for (Score *score = bank->scores; score < end; score++)
        score->name = take(&in, 1, strlen((const char *)in.data) + 1);
}
