/* Recordings inside the machine. tests/cli/sound_test.py measures how they sound. */
#include "audio_rig.h"

#include "base/limits.h"
#include "base/memory.h"
#include "formats/sample_file.h"
#include "storage/atomic.h"

#include <stdlib.h>

#define FIXTURE "tests/fixtures/api-sound/"

/* Reads a file of the fixture as if it were called `name`. */
static Sample *read_as(const char *path, const char *name, size_t room, Error *error) {
    Buffer file = {0};
    assert_true(file_read(path, MIB, &file, error));
    Sample *sample = sample_file_read(name, buffer_bytes(&file), room, error);
    buffer_free(&file);
    return sample;
}

static Sample *read_theme(const char *name) {
    Error error;
    Sample *sample = read_as(FIXTURE "music/theme.ogg", name, MAX_SAMPLE_BYTES, &error);
    if (!sample) fail_msg("%s", error.message);
    return sample;
}

TEST(music_is_streamed_and_gives_the_same_values_in_any_order) {
    Sample *stream = read_theme("music/a.ogg"), *whole = read_theme("sounds/a.ogg");
    assert_null(stream->frames);
    assert_int_equal(stream->length, whole->length);
    uint32_t place = 1;
    for (int i = 0; i < 200; i++) {
        place = place * 1664525 + 1013904223;
        int first = (int)((place >> 8) % (uint32_t)whole->length), count;
        const int16_t *frames = sample_read(stream, first, &count);
        size_t size = sizeof(int16_t[2]) * (size_t)int_min(count, whole->length - first);
        assert_memory_equal(frames, &whole->frames[2 * first], size);
    }
    sample_release(stream);
    sample_release(whole);
}

TEST(a_recording_that_does_not_fit_is_refused) {
    Error error;
    assert_null(read_as(FIXTURE "sounds/pluck.wav", "sounds/a.wav", 11023, &error));
    assert_has(error.message, "sounds/a.wav: the cart's recordings are over the limit");
    Sample *sample = read_as(FIXTURE "sounds/pluck.wav", "sounds/a.wav", 11024, &error);
    assert_non_null(sample);
    sample_release(sample);
}

/* As when rolling back: frames that nobody hears are run, and then others are heard. */
TEST(unheard_frames_lead_to_the_same_sound_as_heard_ones) {
    enum { FRAMES = 200, HEARD_EVERY = 37 };
    Error error;
    SoundBank *bank = sound_bank_create();
    sound_bank_add_sample(bank, "music/a.ogg", read_theme("music/a.ogg"), true);
    Sample *hum = read_as(FIXTURE "sounds/hum.wav", "sounds/hum.wav", MIB, &error);
    sound_bank_add_sample(bank, "sounds/hum.wav", hum, false);
    add(bank, "sounds/b.sound",
        "sample hum, sampleloop, lowpass 900 9, lowsweep 24 9, pan 0.4, echo 9 11, C4*5 G5*3 -*9");
    Synth synths[2];
    for (Synth *synth = synths; synth < synths + 2; synth++) {
        synth_init(synth);
        synth_set_echo_ring(synth, memory_alloc((size_t)bank->echo_ticks, sizeof(EchoTick)),
                            bank->echo_ticks);
        music_play(&synth->music, bank, 0, 0, true, 0);
        synth->music.settings = (MusicSettings){.volume = 1, .speed = 1.3f, .pan = -0.5f};
        synth_play_sound(synth, bank, 1, (SoundSettings){.volume = 1, .loop = true});
    }
    for (int i = 1; i <= FRAMES; i++) {
        SoundFrame always, seldom;
        synth_render(&synths[0], bank, &always);
        synth_render(&synths[1], bank, i % HEARD_EVERY == 0 ? &seldom : NULL);
        if (i % HEARD_EVERY != 0) continue;
        assert_true(peak((Clip){always.samples, FRAME_SAMPLES}) > 500);
        assert_memory_equal(&always, &seldom, sizeof always);
    }
    free(synths[0].echoes.ring);
    free(synths[1].echoes.ring);
    sound_bank_destroy(bank);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_is_streamed_and_gives_the_same_values_in_any_order),
        cmocka_unit_test(a_recording_that_does_not_fit_is_refused),
        cmocka_unit_test(unheard_frames_lead_to_the_same_sound_as_heard_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
