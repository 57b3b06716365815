/* Frames and sound against simulated monitors and sound cards. */
#include "unit.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/util.h"
#include "shell/pacer.h"
#include "shell/sound_queue.h"
#include "shell/speaker.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    int frames;
    int doubled, repeated; /* refreshes that skipped a frame; refreshes that showed none new */
} Viewing;

/* A host's loop, in which showing a picture waits for the next refresh if `synced`. */
static Viewing watch(double hertz, bool synced, double seconds) {
    Random random = random_seeded(1);
    Pacer pacer = {0};
    Viewing seen = {0};
    double now = 0, last_refresh = 0;
    for (;;) {
        now += pacer_wait(&pacer, now) + random_float(&random) * 0.002;
        if (now >= seconds) return seen;
        int due = pacer_due(&pacer, now, (int)lround(hertz));
        seen.frames += due;
        seen.doubled += due > 1;
        double refresh = ceil((now + 0.001) * hertz);
        seen.repeated += refresh - last_refresh > 1;
        last_refresh = refresh;
        if (synced) now = refresh / hertz;
    }
}

TEST(any_monitor_gets_600_frames_in_10_seconds) {
    const double rates[] = {24, 30, 48, 50, 59.94, 60, 75, 90, 120, 144, 165, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_in_range(watch(rates[i], true, 10).frames, 598, 601);
        assert_in_range(watch(rates[i], false, 10).frames, 600, 601);
    }
}

TEST(a_60_hertz_monitor_gets_one_frame_a_refresh) {
    const double rates[] = {59.94, 60};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Viewing seen = watch(rates[i], true, 300);
        assert_int_equal(seen.doubled, 0);
        assert_int_equal(seen.repeated, 0);
    }
}

TEST(a_page_gets_60_frames_a_second_and_on_the_usual_monitors_an_even_beat) {
    const struct {
        double hertz;
        int beat;
    } monitors[] = {{48, 0}, {59.94, 1}, {60, 1},  {60.05, 1},
                    {75, 0}, {120, 2},   {144, 0}, {240, 4}};
    for (size_t i = 0; i < COUNT_OF(monitors); i++) {
        Pacer pacer = {0};
        int frames = 0;
        for (int refresh = 0; refresh < lround(monitors[i].hertz * 60); refresh++) {
            double now = round(refresh * 1000 / monitors[i].hertz) / 1000; /* browsers blur it */
            int due = pacer_due(&pacer, now, PACED_BY_REFRESHES);
            if (monitors[i].beat && refresh % monitors[i].beat == 0) assert_int_equal(due, 1);
            frames += due;
        }
        assert_in_range(frames, 3592, 3608);
    }
}

TEST(a_short_stall_is_made_up_and_a_long_one_dropped) {
    Pacer pacer = {0};
    assert_int_equal(pacer_due(&pacer, 100, 0), 1);
    assert_int_equal(pacer_due(&pacer, 100.01, 0), 0);
    assert_int_equal(pacer_due(&pacer, 100.09, 0), 5);
    assert_int_equal(pacer_due(&pacer, 3600, 0), 1);
    assert_int_equal(pacer_due(&pacer, 3600.01, 0), 0);
}

enum { TONE_HERTZ = 220, TONE_PEAK = 12000, BLOCK = 512 };

/* Twice the tone's own steepest step: the most that is not a click. */
static const double SMOOTH = 2 * TONE_PEAK * 2 * MATHS_PI * TONE_HERTZ / SAMPLE_RATE;

/* The right channel is the left one upside down. */
static void tone(int frame, int16_t *samples) {
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        double time = (double)(frame * FRAME_SAMPLES + i) / SAMPLE_RATE;
        double left = TONE_PEAK * cos(2 * MATHS_PI * TONE_HERTZ * time);
        *samples++ = (int16_t)left;
        *samples++ = (int16_t)-left;
    }
}

typedef struct {
    int rate;
    double drift;       /* of the card's clock */
    double frames_stop; /* for how long, at 1 s, the frames stop coming */
    double card_stops;
} Conditions;

typedef struct {
    int underruns, largest_step;
    double final_delay_ms;
} Hearing;

static Hearing hear(Conditions conditions, double seconds) {
    static SoundQueue queue;
    sound_queue_init(&queue, conditions.rate, BLOCK);
    Random random = random_seeded(2);
    Hearing heard = {0};
    SoundFrame sound;
    int16_t block[BLOCK * SOUND_CHANNELS], last = 0;
    double card = 0;
    for (int frame = 0; frame < seconds * FRAME_RATE; frame++) {
        double due = (double)frame / FRAME_RATE;
        double now = due + random_float(&random) * 0.004 + (due > 1 ? conditions.frames_stop : 0);
        while (card < now) {
            card += BLOCK / (conditions.rate * (1 + conditions.drift));
            if (card > 1 && card < 1 + conditions.card_stops) continue;
            sound_queue_pull(&queue, block, BLOCK);
            for (int i = 0; i < BLOCK * SOUND_CHANNELS; last = block[i], i += SOUND_CHANNELS) {
                assert_int_equal(block[i + 1], -block[i]);
                heard.largest_step = int_max(heard.largest_step, abs(block[i] - last));
            }
        }
        tone(frame, sound.samples);
        sound_queue_push(&queue, &sound);
    }
    heard.underruns = queue.underruns;
    heard.final_delay_ms = queue.mean_fill * 1000 / SAMPLE_RATE;
    return heard;
}

TEST(sound_follows_a_drifting_card_closely_and_without_gaps) {
    const Conditions cards[] = {{.rate = 44100, .drift = 0.002},
                                {.rate = 44100, .drift = -0.003},
                                {.rate = 48000, .drift = 0.001}};
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        Hearing heard = hear(cards[i], 40);
        assert_int_equal(heard.underruns, 0);
        assert_true(heard.largest_step < SMOOTH);
        assert_in_range(heard.final_delay_ms, 20, 35);
    }
}

TEST(a_stalled_game_fades_out_and_in) {
    Hearing heard = hear((Conditions){.rate = 44100, .frames_stop = 0.5}, 5);
    assert_int_equal(heard.underruns, 1);
    assert_true(heard.largest_step < SMOOTH);
}

TEST(a_stalled_card_leaves_no_click_and_no_lasting_delay) {
    Hearing heard = hear((Conditions){.rate = 44100, .card_stops = 2}, 25);
    assert_true(heard.largest_step < SMOOTH);
    assert_in_range(heard.final_delay_ms, 20, 35);
}

TEST(pausing_seeking_and_the_volume_do_not_click) {
    Speaker speaker = {0};
    Random random = random_seeded(3);
    SoundFrame sound;
    int16_t last = 0;
    int loudest = 0;
    for (int tick = 0, frame = 0; tick < 300; tick++, frame++) {
        if (random_between(&random, 0, 4) == 0) {
            frame = (int)random_between(&random, 0, 1000);
            speaker_jump(&speaker);
        }
        tone(frame, sound.samples);
        speaker_mix(&speaker, random_between(&random, 0, 3) ? &sound : NULL, random_float(&random));
        for (int i = 0; i < FRAME_SAMPLES * SOUND_CHANNELS; i += SOUND_CHANNELS) {
            assert_int_equal(speaker.out.samples[i + 1], -speaker.out.samples[i]);
            assert_true(abs(speaker.out.samples[i] - last) < SMOOTH);
            last = speaker.out.samples[i];
            loudest = int_max(loudest, last);
        }
    }
    assert_true(loudest > TONE_PEAK / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_monitor_gets_600_frames_in_10_seconds),
        cmocka_unit_test(a_60_hertz_monitor_gets_one_frame_a_refresh),
        cmocka_unit_test(a_page_gets_60_frames_a_second_and_on_the_usual_monitors_an_even_beat),
        cmocka_unit_test(a_short_stall_is_made_up_and_a_long_one_dropped),
        cmocka_unit_test(sound_follows_a_drifting_card_closely_and_without_gaps),
        cmocka_unit_test(a_stalled_game_fades_out_and_in),
        cmocka_unit_test(a_stalled_card_leaves_no_click_and_no_lasting_delay),
        cmocka_unit_test(pausing_seeking_and_the_volume_do_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
