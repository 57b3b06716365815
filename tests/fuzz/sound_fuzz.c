/* Sound and music files: each that compiles is played, and swapped for another while it plays. */
#include "fuzz.h"

#include "audio/synth.h"
#include "base/memory.h"

enum { HEARD_FRAMES = 3, UNHEARD_FRAMES = 40 };

static void play(Synth *synth, const SoundBank *bank) {
    SoundFrame frame;
    for (int i = 0; i < UNHEARD_FRAMES; i++) synth_render(synth, bank, NULL);
    for (int i = 0; i < HEARD_FRAMES; i++) synth_render(synth, bank, &frame);
}

/* For instruments to name, as "sample x". */
static void add_recording(SoundBank *bank) {
    enum { RATE = 8000, LENGTH = 1500 };
    Error error;
    Sample *sample = sample_create(RATE, 1, LENGTH, false, sound_bank_room(bank), &error);
    for (int i = 0; i < LENGTH; i++) sample->frames[i] = (int16_t)(i * i);
    sample_finish(sample);
    sound_bank_add_sample(bank, "sounds/x.wav", sample, false);
}

static void try_file(const char *name, Bytes input, bool is_music) {
    SoundBank *bank = sound_bank_create(), *edited = sound_bank_create();
    Error error;
    add_recording(bank);
    add_recording(edited);
    if (sound_bank_add(bank, name, fuzz_until(&input, '\f'), &error)) {
        Synth synth;
        synth_init(&synth);
        EchoTick *ring = memory_alloc((size_t)bank->echo_ticks + 1, sizeof *ring);
        synth_set_echo_ring(&synth, ring, bank->echo_ticks);
        is_music ? music_play(&synth.music, bank, 0, 0, true, 0)
                 : synth_play_sound(&synth, bank, 0, (SoundSettings){.volume = 1, .loop = true});
        synth.music.settings = (MusicSettings){.volume = 1, .speed = 4};
        play(&synth, bank);
        sound_bank_add(edited, name, input, &error);
        synth_rebind(&synth, bank, edited);
        play(&synth, edited);
        free(ring);
    }
    sound_bank_destroy(bank);
    sound_bank_destroy(edited);
}

void fuzz_one(Bytes input) {
    try_file("sounds/a.sound", input, false);
    try_file("music/a.music", input, true);
}
