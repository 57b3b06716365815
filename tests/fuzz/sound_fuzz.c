/* Sound and music files: each that compiles is played, and swapped for another while it plays. */
#include "fuzz.h"

#include "audio/synth.h"

enum { HEARD_FRAMES = 3, UNHEARD_FRAMES = 40 };

static void play(Synth *synth, const SoundBank *bank) {
    SoundFrame frame;
    for (int i = 0; i < UNHEARD_FRAMES; i++) synth_render(synth, bank, NULL);
    for (int i = 0; i < HEARD_FRAMES; i++) synth_render(synth, bank, &frame);
}

static void try_file(const char *name, Bytes input, bool is_music) {
    SoundBank *bank = sound_bank_create(), *edited = sound_bank_create();
    Error error;
    if (sound_bank_add(bank, name, fuzz_until(&input, '\f'), &error)) {
        Synth synth;
        synth_init(&synth);
        is_music ? music_play(&synth.music, bank, 0, 0, true, 0)
                 : synth_play_sound(&synth, bank, 0, (SoundSettings){.volume = 1, .loop = true});
        synth.music.settings = (MusicSettings){.volume = 1, .speed = 4};
        play(&synth, bank);
        sound_bank_add(edited, name, input, &error);
        synth_rebind(&synth, bank, edited);
        play(&synth, edited);
    }
    sound_bank_destroy(bank);
    sound_bank_destroy(edited);
}

void fuzz_one(Bytes input) {
    try_file("sounds/a.sound", input, false);
    try_file("music/a.music", input, true);
}
