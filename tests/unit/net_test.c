/* What is read from the network and from invites. None of it opens a socket. */
#include "unit.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/version.h"
#include "input/encoding.h"
#include "online/bundle.h"
#include "online/message.h"
#include "online/net/envelope.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { LOG_FRAMES = 500 };

static InputLog random_log(Random *random) {
    InputLog log = {.seats = MAX_PLAYERS};
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        while (log.known[seat] < LOG_FRAMES) {
            PlayerInput input = {{(ButtonSet)random_between(random, 0, (1 << BUTTON_COUNT) - 1),
                                  (int16_t)random_next(random), (int16_t)random_next(random),
                                  random_next(random) & 1},
                                 ""};
            if (random_next(random) & 1) {
                Tilt *tilt = &input.held.sticks[random_next(random) % STICK_COUNT];
                tilt->y = (int8_t)random_between(random, -TILT_MAX, TILT_MAX);
                input.wheel = (int8_t)random_between(random, -WHEEL_MAX, WHEEL_MAX);
                input.menu_item = (uint8_t)random_between(random, 0, MAX_MENU_ITEMS);
            }
            if (random_next(random) & 1)
                memset(input.typed, 'x', random_next(random) % (TYPED_MAX + 1));
            input_log_extend(&log, seat, log.known[seat] + (int)random_between(random, 1, 5),
                             &input);
        }
    }
    return log;
}

static void assert_logs_equal(const InputLog *a, const InputLog *b, int seat) {
    assert_int_equal(a->known[seat], b->known[seat]);
    for (int frame = 1; frame <= a->known[seat] + 1; frame++) {
        FrameInput one = input_log_frame(a, frame), other = input_log_frame(b, frame);
        assert_true(player_input_equal(&one.players[seat], &other.players[seat]));
    }
}

TEST(spans_that_overlap_or_leave_gaps_still_rebuild_the_log) {
    Random random = random_seeded(1);
    InputLog log = random_log(&random), copy = {.seats = 1};
    while (copy.known[0] < log.known[0]) {
        int first = int_max(copy.known[0] + (int)random_between(&random, -9, 4), 1);
        int last = int_min(first + (int)random_between(&random, 0, 12), log.known[0]);
        size_t room = (size_t)random_between(&random, 0, 100);
        Buffer runs = {0};
        span_encode(&log, 0, first, last, room, &runs);
        assert_true(runs.size <= room);
        span_apply((Span){first, buffer_bytes(&runs)}, &copy, 0, NO_END);
        buffer_free(&runs);
    }
    assert_logs_equal(&log, &copy, 0);
    input_log_free(&log);
    input_log_free(&copy);
}

TEST(a_bundle_carries_hours_of_stillness_in_a_few_bytes) {
    InputLog log = {.seats = 1}, copy = {0};
    input_log_extend(&log, 0, 3 * 3600 * FRAME_RATE,
                     &(PlayerInput){.held.buttons = 1, .typed = "a"});
    Buffer bytes = {0};
    bundle_encode_head(&(Start){.player_count = 1}, &log, &bytes);
    assert_true(bytes.size < 160);
    assert_true(bundle_decode(buffer_bytes(&bytes), &(Bundle){0}, &copy, &(Error){0}));
    assert_logs_equal(&log, &copy, 0);
    buffer_free(&bytes);
    input_log_free(&log);
    input_log_free(&copy);
}

/* Decodes a copy of exactly that size, so that a sanitizer sees any read past its end. What passes
 * must be just what encoding it gives. Returns how many of the three decoders took it. */
static int decode_every_way(Bytes given) {
    Bytes bytes = {memcpy(malloc(given.size + !given.size), given.data, given.size), given.size};
    Buffer again = {0};
    Message message;
    Envelope envelope;
    InputLog log = {.seats = MAX_PLAYERS};
    int taken = bundle_decode(bytes, &(Bundle){0}, &log, &(Error){0});
    log.seats = MAX_PLAYERS;
    if (message_decode(bytes, &message)) {
        taken++;
        message_encode(&message, &again);
        bool foreign =
            message.type == MESSAGE_HELLO && strcmp(message.hello.version, CAIRN_VERSION) != 0;
        assert_true(foreign || bytes_equal(buffer_bytes(&again), bytes));
        for (int seat = 0; seat < MAX_PLAYERS && message.type == MESSAGE_SYNC; seat++) {
            span_apply(message.sync.spans[seat], &log, seat, NO_END);
        }
    }
    if (envelope_decode(bytes, &envelope) == REFUSAL_NONE) {
        taken++;
        buffer_truncate(&again, 0);
        envelope_encode(&envelope, &again);
        assert_true(bytes_equal(buffer_bytes(&again), bytes));
    }
    input_log_free(&log);
    buffer_free(&again);
    free((void *)bytes.data);
    return taken;
}

static void mutate_and_decode(Random *random, Buffer *sample) {
    assert_true(decode_every_way(buffer_bytes(sample)) > 0);
    for (int round = 0; round < rounds_from("CAIRN_SOAK", 2000); round++) {
        Buffer bytes = buffer_copy(sample);
        for (int64_t changes = random_between(random, 0, 3); changes > 0; changes--) {
            bytes.data[random_next(random) % bytes.size] =
                (uint8_t)(round & 1 ? random_next(random) : -(random_next(random) & 1));
        }
        if (round % 4 == 0) buffer_truncate(&bytes, random_next(random) % bytes.size);
        if (round % 9 == 0) buffer_append(&bytes, sample->data, sample->size);
        decode_every_way(buffer_bytes(&bytes));
        buffer_free(&bytes);
    }
    buffer_free(sample);
}

TEST(damaged_bytes_are_refused_or_mean_what_they_say) {
    Random random = random_seeded(2);
    InputLog log = random_log(&random);
    Buffer runs = {0}, sample = {0};
    span_encode(&log, 0, 1, LOG_FRAMES, SYNC_RUN_BYTES / MAX_PLAYERS, &runs);
    Span span = {1, buffer_bytes(&runs)};
    const Message messages[] = {
        {MESSAGE_HELLO, .hello = {CAIRN_VERSION, UINT64_MAX, {"Zoë"}, true, false, 3, NO_SEAT}},
        {MESSAGE_CARD, .card.name = {"Zoë"}},
        {MESSAGE_NAMES, .names = {{"Ada"}, {""}, {"象棋"}}},
        {MESSAGE_BYE, .bye = {BYE_MISMATCH, 70000, CAIRN_VERSION}},
        {MESSAGE_WELCOME, .welcome = {255, 7, NO_SEAT, 4, 5000}},
        {MESSAGE_CHUNK, .chunk = bytes_of("some of a bundle")},
        {MESSAGE_SYNC,
         .sync = {.lead = -MAX_LEAD, .last = NO_END, .spans = {span, span, span, span}}},
    };
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        message_encode(&messages[i], &sample);
        mutate_and_decode(&random, &sample);
    }
    for (EnvelopeType type = ENVELOPE_KNOCK; type <= ENVELOPE_LIST; type++) {
        envelope_encode(&(Envelope){type,
                                    {"room"},
                                    {"key"},
                                    300,
                                    SEND_RELIABLY,
                                    bytes_of("message"),
                                    REFUSAL_CROWDED,
                                    {{"code"}, "name", "game", 1, 2}},
                        &sample);
        mutate_and_decode(&random, &sample);
    }
    for (int seat = 0; seat < MAX_PLAYERS; seat++) log.known[seat] = 20;
    bundle_encode_head(&(Start){.player_count = MAX_PLAYERS}, &log, &sample);
    mutate_and_decode(&random, &sample);
    buffer_free(&runs);
    input_log_free(&log);
}

TEST(the_fullest_sync_fits_in_a_message) {
    Span span = {1, {(const uint8_t[SYNC_RUN_BYTES]){0}, SYNC_RUN_BYTES / MAX_PLAYERS}};
    Buffer bytes = {0};
    message_encode(&(Message){MESSAGE_SYNC, .sync.spans = {span, span, span, span}}, &bytes);
    assert_true(bytes.size <= MAX_MESSAGE_BYTES);
    buffer_free(&bytes);
}

TEST(an_invite_survives_being_passed_on) {
    static const char *const SPELLINGS[] = {
        "my-pc.lan:7460/0123456789abcdxz",
        "invite: my-pc.lan:7460/0123456789abcdxz\r\n",
        "cairn join \"my-pc.lan/OI23456789ABCDXZ\"",
        "\xef\xbb\xbf my-pc.lan:7460/ol23456789abcdxz.",
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Invite invite;
        assert_true(invite_parse(SPELLINGS[i], &invite, &(Error){0}));
        assert_memory_equal(invite.code.bytes, "\x00\x44\x32\x14\xc7\x42\x54\xb6\x37\xbf",
                            CODE_BYTES);
        char *text = invite_format(&invite);
        assert_string_equal(text, SPELLINGS[0]);
        free(text);
    }
    static const char *const WRONG[] = {"",
                                        "/",
                                        "/0123456789abcdxz",
                                        "a:0/0123456789abcdxz",
                                        "a:/0123456789abcdxz",
                                        "a/0123456789abcdx",
                                        "a/0123456789abcdxzz",
                                        "a/0123456789abcdxu",
                                        "http://a/play",
                                        "http://[::1/play#0123456789abcdxz",
                                        "ftp://a/play#0123456789abcdxz"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        assert_false(invite_parse(WRONG[i], &(Invite){0}, &(Error){0}));
    }
}

TEST(a_link_says_where_and_how_to_call) {
    static const struct {
        const char *given, *link, *host;
        int port;
        Reach reach;
    } CASES[] = {
        {"my-pc.lan", "http://my-pc.lan:7460", "my-pc.lan", 7460, REACH_EITHER},
        {"[::1]:99", "http://[::1]:99", "::1", 99, REACH_EITHER},
        {"HTTP://a.b/", "http://a.b", "a.b", 80, REACH_EITHER},
        {"ws://10.0.0.1:81", "http://10.0.0.1:81", "10.0.0.1", 81, REACH_WEBSOCKET},
        {"https://[2001:db8::7]", "https://[2001:db8::7]", "2001:db8::7", 443, REACH_SECURELY},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Invite invite = {.code = {"\x00\x44\x32\x14\xc7\x42\x54\xb6\x37\xbf"}}, again;
        assert_true(
            place_parse(bytes_of(CASES[i].given), DEFAULT_PORT, &invite.place, &(Error){0}));
        assert_int_equal(invite.place.reach, CASES[i].reach);
        char *link = invite_format_link(&invite), *said = memory_format("link: <%s>.\r\n", link);
        char *wanted = memory_format("%s/play#0123456789abcdxz", CASES[i].link);
        assert_string_equal(link, wanted);
        assert_true(invite_parse(said, &again, &(Error){0}));
        assert_string_equal(again.place.name, CASES[i].host);
        assert_int_equal(again.place.port, CASES[i].port);
        assert_memory_equal(&again.code, &invite.code, sizeof(Code));
        free(link), free(said), free(wanted);
    }
}

TEST(an_invite_gives_the_address_that_others_are_likeliest_to_reach) {
    const OsInterface list[] = {{"lo", inet_addr("127.0.0.1"), false},
                                {"docker0", inet_addr("172.17.0.1"), false},
                                {"tun0", inet_addr("100.64.0.2"), true},
                                {"wlan0", inet_addr("192.168.1.5"), false}};
    Address ranked[MAX_OWN_ADDRESSES];
    assert_int_equal(address_rank(list, COUNT_OF(list), ranked), 3);
    assert_string_equal(address_place(ranked[0]).name, "192.168.1.5");
    assert_string_equal(address_place(ranked[1]).name, "100.64.0.2");
    assert_string_equal(address_place(ranked[2]).name, "172.17.0.1");
    assert_int_equal(address_rank(list, 1, ranked), 1);
    assert_string_equal(address_place(ranked[0]).name, "127.0.0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_that_overlap_or_leave_gaps_still_rebuild_the_log),
        cmocka_unit_test(a_bundle_carries_hours_of_stillness_in_a_few_bytes),
        cmocka_unit_test(damaged_bytes_are_refused_or_mean_what_they_say),
        cmocka_unit_test(the_fullest_sync_fits_in_a_message),
        cmocka_unit_test(an_invite_survives_being_passed_on),
        cmocka_unit_test(a_link_says_where_and_how_to_call),
        cmocka_unit_test(an_invite_gives_the_address_that_others_are_likeliest_to_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
