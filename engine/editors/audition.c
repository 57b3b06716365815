#include "editors/audition.h"

#include "base/memory.h"
#include "formats/sample_file.h"

#include <stdlib.h>

enum { RING_FRAMES = FRAME_RATE / 4 };

void audition_free(Audition *audition) {
    for (Deck *deck = audition->decks; deck < audition->decks + AUDITION_DECKS; deck++) {
        sound_bank_destroy(deck->bank);
        free(deck->synth.echoes.ring);
    }
}

const SoundFrame *audition_render(Audition *audition) {
    bool heard = false;
    audition->sound = (SoundFrame){0};
    for (Deck *deck = audition->decks; deck < audition->decks + AUDITION_DECKS; deck++) {
        deck->ringing = synth_busy(&deck->synth) ? RING_FRAMES : int_max(deck->ringing - 1, 0);
        if (deck->ringing == 0) continue;
        SoundFrame frame;
        synth_render(&deck->synth, deck->bank, &frame);
        heard = true;
        sound_frame_add(&audition->sound, &frame);
    }
    return heard ? &audition->sound : NULL;
}

static void take_bank(Deck *deck, SoundBank *bank) {
    if (deck->bank) {
        synth_rebind(&deck->synth, deck->bank, bank);
        sound_bank_destroy(deck->bank);
    } else {
        synth_init(&deck->synth);
    }
    deck->bank = bank;
    if (bank->echo_ticks > deck->synth.echoes.size) {
        EchoTick *ring =
            memory_resize(deck->synth.echoes.ring, (size_t)bank->echo_ticks, sizeof *ring);
        synth_set_echo_ring(&deck->synth, ring, bank->echo_ticks);
    }
}

bool deck_load(Deck *deck, const char *name, Bytes text, const SoundBank *samples, Error *error) {
    SoundBank *bank = sound_bank_create();
    sound_bank_borrow_samples(bank, samples);
    bool loaded = sound_bank_add(bank, name, text, error);
    loaded ? take_bank(deck, bank) : sound_bank_destroy(bank);
    return loaded;
}

const Sample *deck_load_recording(Deck *deck, const char *name, Bytes file, Error *error) {
    SoundBank *bank = sound_bank_create();
    Sample *sample = sample_file_read(name, file, sound_bank_room(bank), error);
    if (sample) sound_bank_add_sample(bank, name, sample, true);
    sample ? take_bank(deck, bank) : sound_bank_destroy(bank);
    return sample;
}

void deck_play(Deck *deck, int from, bool loop) {
    if (!deck->bank) return;
    deck_stop(deck);
    const Score *score = &deck->bank->scores[0];
    if (score->kind == SCORE_SOUND) {
        synth_play_sound(&deck->synth, deck->bank, 0, (SoundSettings){.volume = 1, .loop = loop});
        return;
    }
    deck->synth.music.settings = (MusicSettings){.volume = 1, .speed = 1};
    music_play(&deck->synth.music, deck->bank, 0, int_min(from, score->length - 1), loop, 0);
}

void deck_stop(Deck *deck) {
    if (!deck->bank) return;
    synth_stop_sound(&deck->synth, SOUND_ANY);
    music_stop(&deck->synth.music, 0);
}

double deck_position(const Deck *deck) {
    if (music_is_on(&deck->synth.music, 0)) return deck->synth.music.playhead.position;
    for (int i = 0; i < SYNTH_VOICES; i++) {
        if (deck->synth.slots[i].playing) return deck->synth.slots[i].playhead.position;
    }
    return -1;
}
