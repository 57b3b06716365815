/* What the synthesiser plays, measured in its samples. */
#include "audio_rig.h"

#include "base/hash.h"
#include "base/random.h"

/* A sine's amplitude at level 15, and its steepest slope at 110 Hz with room for a fade. */
enum { FULL = 7040, SMOOTH = 250 };

#define LOW_SINE "wave sine, step 1, A2*"

static void play_tone(Rig *rig, float pitch, float frames) {
    synth_play_tone(&rig->synth, rig->bank, (Tone){WAVE_SINE, pitch, frames, 1, 0.5f});
}

TEST(every_wave_is_in_tune_and_centred) {
    const char *waves[] = {"wave pulse", "duty 12",        "wave triangle", "wave saw",
                           "wave sine",  "table 8cf84104", "harmonics 15 3"};
    for (size_t i = 0; i < COUNT_OF(waves); i++) {
        for (int octave = 1; octave <= 7; octave += 3) {
            char text[64];
            snprintf(text, sizeof text, "%s, A%d*30", waves[i], octave);
            Clip part = clip(run(sound(text), 30), 1, 30);
            assert_about(frequency(part) / hertz_of(12 * (octave - 4)), 1, 1e-4);
            assert_between(strength(part, 0), 0, 5);
        }
    }
}

TEST(high_notes_do_not_fold_back_into_the_audible_range) {
    const char *texts[] = {"duty 25, A7*9", "wave saw, A7*9", "wave triangle, A7*9",
                           "table 0123456789abcdef, A7*9"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Clip part = clip(run(sound(texts[i]), 7), 1, 7);
        double note = strength(part, 3520);
        for (int harmonic = 10; harmonic <= 15; harmonic++) {
            assert_between(strength(part, SAMPLE_RATE - 3520 * harmonic) / note, 0, 0.001);
        }
    }
}

TEST(noise_rises_with_its_note) {
    Rig *rig = run(sound("wave noise, step 20, C2 C5 C7 C9"), 80);
    for (int i = 20; i < 80; i += 20) {
        assert_true(frequency(clip(rig, i, i + 20)) > 1.2 * frequency(clip(rig, i - 20, i)));
    }
}

TEST(the_envelope_rises_falls_holds_and_releases) {
    Rig *rig = run(sound("wave sine, attack 10, decay 10, sustain 5, release 10, A5*15"), 45);
    assert_about(peak(clip(rig, 4, 5)), FULL / 2.0, 200);
    assert_about(peak(clip(rig, 9, 11)), FULL, 100);
    assert_about(peak(clip(rig, 21, 30)), FULL / 3.0, 10);
    assert_about(peak(clip(rig, 35, 36)), FULL / 3.0 / 4, 30);
    assert_int_equal(peak(clip(rig, 40, 45)), 0);
    assert_false(synth_sound_playing(&rig->synth, SOUND_ANY));

    rig = run(sound("wave sine, length 5, release 0, A5*15"), 9);
    assert_true(peak(clip(rig, 4, 5)) > FULL - 10 && peak(clip(rig, 6, 9)) == 0);
}

TEST(effects_bend_the_pitch) {
    assert_about(frequency(clip(run(sound("A4 >A5*20"), 40), 21, 23)), hertz_of(6), 3);
    assert_about(frequency(clip(run(sound("slide -12, A5*40"), 70), 59, 61)), 440, 2);
    Rig *rig = run(sound("sweep 24 20, A4*20"), 30);
    assert_about(frequency(clip(rig, 9, 11)), hertz_of(6), 6);
    assert_about(frequency(clip(rig, 21, 30)), 440, 0.1);

    const char *chords[] = {"A4+47*20", "arpeggio 0 4 7, A4*20"};
    for (int i = 0; i < 2; i++) {
        rig = run(sound(chords[i]), 12);
        for (int turn = 0; turn < 4; turn++) {
            assert_about(frequency(clip(rig, turn * 3, turn * 3 + 3)), hertz_of("\0\4\7"[turn]), 1);
        }
    }
    rig = run(sound("vibrato 1 1 30, A5*60"), 90);
    assert_about(frequency(clip(rig, 1, 30)), 880, 0.1);
    assert_about(frequency(clip(rig, 44, 46)), hertz_of(11), 1);
    assert_about(frequency(clip(rig, 74, 76)), hertz_of(13), 1);
}

TEST(nothing_clicks) {
    const char *texts[] = {
        LOW_SINE "7 A2:3 A2:15 - A2@triangle A2 - -",
        "wave sine, release 0, sweep 1 1, step 1.3, A2 A2 A2 - A2",
        "harmonics 15, step 1.3, A2 A2@sine A2",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Rig *rig = sound(texts[i]);
        run(rig, 30);
        play(rig, 0, 0, true);
        run(rig, 61);
        synth_stop_sound(&rig->synth, 0);
        assert_between(jump(clip(run(rig, 2), 0, 93)), 100, SMOOTH);
        assert_int_equal(peak(clip(rig, 92, 93)), 0);
    }
    Rig *rig = run(tune("tempo 700, pattern a A2@sine . G2@triangle, play a"), 33);
    play_tune(rig, 0);
    run(rig, 20);
    music_stop(&rig->synth.music, 0);
    assert_between(jump(clip(run(rig, 2), 0, 55)), 100, SMOOTH);
}

TEST(a_stolen_voice_fades) {
    Rig *rig = sound(LOW_SINE "200");
    add(rig->bank, "sounds/hush.sound", "wave saw, C4:0*99");
    for (int i = 1; i < SYNTH_VOICES; i++) play(rig, 1, (float)i * 3, false);
    run(rig, 5);
    play(rig, 1, 0, false);
    assert_false(synth_sound_playing(&rig->synth, 0));
    assert_between(jump(clip(run(rig, 2), 0, 7)), 100, SMOOTH);
}

TEST(the_same_tone_every_frame_is_one_tone) {
    static int16_t whole[30 * FRAME_SAMPLES];
    Rig *rig = new_rig();
    play_tone(rig, 50, 30);
    memcpy(whole, run(rig, 30)->tape, sizeof whole);
    for (int way = 0; way < 3; way++) {
        rig = new_rig();
        add(rig->bank, "sounds/a.sound", "wave sine, D3*4");
        for (int i = 0; i < 30; i++) {
            if (way == 2) play(rig, 0, 0, false);
            if (way < 2) play_tone(rig, 50, way == 0 ? 1 : 10);
            run(rig, 1);
        }
        assert_memory_equal(rig->tape, whole, sizeof whole);
    }
}

TEST(tones_make_chords_and_glides) {
    Rig *rig = new_rig();
    for (int i = 0; i < 20; i++) {
        play_tone(rig, 69, 1), play_tone(rig, 71, 1);
        run(rig, 1);
    }
    assert_about(strength(clip(rig, 1, 20), 440), FULL, 50);
    assert_about(strength(clip(rig, 1, 20), hertz_of(2)), FULL, 50);

    rig = new_rig();
    for (int i = 0; i < 20; i++) play_tone(rig, 60 + (float)i, 5), run(rig, 1);
    assert_about(peak(clip(rig, 0, 20)), FULL, 10);
}

TEST(a_sound_played_twice_overlaps) {
    Rig *rig = run(sound("wave sine, step 10, A4 A5"), 3);
    play(rig, 0, 0, false);
    run(rig, 20);
    assert_about(strength(clip(rig, 10, 13), 440), FULL, 100);
    assert_about(strength(clip(rig, 10, 13), 880), FULL, 100);
}

TEST(a_looping_sound_returns_to_its_loop_point_and_can_be_retuned) {
    Rig *rig = new_rig();
    add(rig->bank, "sounds/a.sound", "step 5, A3, loop, A4 A5");
    play(rig, 0, 0, true);
    run(rig, 20);
    play(rig, 0, 12, true);
    assert_about(frequency(clip(rig, 15, 20)), 440, 1);
    assert_about(frequency(clip(run(rig, 5), 20, 25)), 1760, 1);
}

TEST(sounds_borrow_the_last_channels_and_give_them_back) {
    Rig *rig = tune("instrument s, wave sine, volume 5\n"
                    "pattern a @s A4*99, play a a+2 a+4 a+6 a+8 a+10");
    add(rig->bank, "sounds/hush.sound", "step 20, C4:0");
    for (int i = 0; i < 20; i++) play(rig, 1, (float)i, false);
    run(rig, 45);
    for (int channel = 0; channel < MAX_CHANNELS; channel++) {
        double hertz = hertz_of(2 * channel);
        assert_about(strength(clip(rig, 1, 19), hertz), channel < 4 ? FULL / 3.0 : 0, 30);
        assert_about(strength(clip(rig, 25, 45), hertz), FULL / 3.0, 30);
    }
}

TEST(a_loud_mix_is_turned_down_and_not_clipped) {
    Rig *rig = new_rig();
    add(rig->bank, "sounds/a.sound", "wave sine, A3*99");
    for (int i = 0; i < SYNTH_VOICES; i++) {
        synth_play_sound(&rig->synth, rig->bank, 0, (SoundSettings){4, (float)i * 5});
    }
    Clip part = clip(run(rig, 30), 1, 30);
    assert_between(peak(part), 20000, 32000);
    assert_between(strength(part, 660) / strength(part, 220), 0, 0.01);
}

TEST(music_keeps_time_loops_and_fades) {
    Rig *rig = run(tune("tempo 360, beat 1, pattern a A4, play a-12, loop, play a/a+12"), 50);
    const double expected[] = {220, 440, 880, 440, 880};
    for (int i = 0; i < 5; i++) {
        assert_about(frequency(clip(rig, i * 10, i * 10 + 10)), expected[i], 0.5);
    }
    for (int i = 0; i < 60000; i++) synth_render(&rig->synth, rig->bank, NULL);
    assert_about(rig->synth.music.playhead.position, 1, 1e-6);
    music_stop(&rig->synth.music, 20);
    run(rig, 25);
    assert_about(peak(clip(rig, 60, 61)), FULL / 2.0, 50);
    assert_true(peak(clip(rig, 71, 75)) == 0 && !music_busy(&rig->synth.music));
}

TEST(a_channel_that_rests_at_the_loop_point_lets_go) {
    Rig *rig = run(tune("tempo 360, beat 1, pattern a A4, play -, play a"), 30);
    assert_true(peak(clip(rig, 10, 20)) > 0 && peak(clip(rig, 23, 30)) == 0);
}

static void swap_bank(Rig *rig, SoundBank *bank) {
    synth_rebind(&rig->synth, rig->bank, bank);
    sound_bank_destroy(rig->bank);
    rig->bank = bank;
}

TEST(an_edited_tune_goes_on_from_where_it_was) {
    Rig *rig =
        run(tune("tempo 60, beat 1, instrument x, harmonics 9, pattern a @x C2 A2, play a"), 70);
    SoundBank *edited = sound_bank_create();
    add(edited, "sounds/a.sound", "C4");
    add(edited, "music/a.music", "tempo 60, beat 1, pattern a C2 A1@sine, play a");
    swap_bank(rig, edited);
    assert_about(frequency(clip(run(rig, 30), 71, 100)), 55, 0.1);
    swap_bank(rig, sound_bank_create());
    assert_int_equal(peak(clip(run(rig, 2), 101, 102)), 0);
}

static SoundBank *fixtures(void) {
    SoundBank *bank = sound_bank_create();
    add_fixture(bank, "sounds/coin.sound");
    add_fixture(bank, "sounds/boom.sound");
    add_fixture(bank, "sounds/everything.sound");
    add_fixture(bank, "music/stroll.music");
    return bank;
}

static void act(Synth *synth, const SoundBank *bank, Random random) {
    int score = (int)random_between(&random, 0, 2);
    float amount = (float)random_float(&random);
    int action = (int)random_between(&random, 0, 40);
    if (action < 6)
        synth_play_sound(synth, bank, score,
                         (SoundSettings){amount * 2, amount * 60 - 30, .loop = action == 0});
    if (action == 6) synth_stop_sound(synth, score);
    if (action == 7) synth_play_tone(synth, bank, (Tone){(Wave)score, amount * 140, 9, 1, 0.3f});
    if (action == 8) music_play(&synth->music, bank, 3, amount * 200, score > 0, amount * 9);
    if (action == 9) synth->music.settings = (MusicSettings){1, amount * 4, amount};
    if (action == 10 && score == 0) music_stop(&synth->music, amount * 30);
}

/* The hash pins the arithmetic too: every compiler and processor must give these samples. */
TEST(skipped_frames_reach_the_same_state_as_heard_ones) {
    SoundBank *bank = fixtures();
    Synth heard, skipping;
    synth_init(&heard), synth_init(&skipping);
    Random random = random_seeded(7);
    uint64_t hash = HASH_START;
    for (int frame = 0; frame < 4000; frame++) {
        SoundFrame expected, actual;
        int16_t mono[FRAME_SAMPLES];
        Random choice = random_seeded(random_next(&random));
        act(&heard, bank, choice), act(&skipping, bank, choice);
        bool skip = frame % 50 < 47;
        synth_render(&heard, bank, &expected);
        synth_render(&skipping, bank, skip ? NULL : &actual);
        if (!skip) assert_memory_equal(&actual, &expected, sizeof actual);
        sound_frame_to_mono(&expected, mono);
        hash = hash_bytes(hash, mono, sizeof mono);
    }
    assert_int_equal(hash, UINT64_C(0xf0e6b891297bf4b7));
    sound_bank_destroy(bank);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wave_is_in_tune_and_centred),
        cmocka_unit_test(high_notes_do_not_fold_back_into_the_audible_range),
        cmocka_unit_test(noise_rises_with_its_note),
        cmocka_unit_test(the_envelope_rises_falls_holds_and_releases),
        cmocka_unit_test(effects_bend_the_pitch),
        cmocka_unit_test(nothing_clicks),
        cmocka_unit_test(a_stolen_voice_fades),
        cmocka_unit_test(the_same_tone_every_frame_is_one_tone),
        cmocka_unit_test(tones_make_chords_and_glides),
        cmocka_unit_test(a_sound_played_twice_overlaps),
        cmocka_unit_test(a_looping_sound_returns_to_its_loop_point_and_can_be_retuned),
        cmocka_unit_test(sounds_borrow_the_last_channels_and_give_them_back),
        cmocka_unit_test(a_loud_mix_is_turned_down_and_not_clipped),
        cmocka_unit_test(music_keeps_time_loops_and_fades),
        cmocka_unit_test(a_channel_that_rests_at_the_loop_point_lets_go),
        cmocka_unit_test(an_edited_tune_goes_on_from_where_it_was),
        cmocka_unit_test(skipped_frames_reach_the_same_state_as_heard_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
