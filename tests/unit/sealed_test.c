/* The sealed link, with the test as whoever is on the path. */
#include "unit.h"

#include "base/memory.h"
#include "online/net/sealed.h"

#include <stdlib.h>

enum { MAX_QUEUED = 16 };

/* One end, and the pretend connection under it. */
typedef struct {
    Sealed *sealed;
    Link link;
    Buffer sent[MAX_QUEUED]; /* all that it has put on the wire */
    int sent_count, drops;
    LinkEvent incoming;
    bool has_incoming;
    int64_t now;
} End;

static const Code CODE = {"012345678"}, OTHER_CODE = {"012345679"};

static bool wire_poll(void *user, LinkEvent *event) {
    End *end = user;
    bool had = end->has_incoming;
    *event = end->incoming;
    end->has_incoming = false;
    return had;
}

static void wire_send(void *user, int peer, Bytes message, Delivery delivery) {
    (void)peer, (void)delivery;
    End *end = user;
    assert_true(end->sent_count < MAX_QUEUED && message.size <= MAX_SEALED_BYTES);
    buffer_set(&end->sent[end->sent_count++], message);
}

static void wire_drop(void *user, int peer) {
    (void)peer;
    ((End *)user)->drops++;
}

static int64_t wire_now(void *user) {
    return ((End *)user)->now;
}

/* What the layer above is then told: "<opened>", "<closed>", "<failed>" and each message's text. */
static const char *give(End *end, LinkEventType type, const Buffer *bytes) {
    static const char *const NEWS[] = {"<opened>", "", "<closed>", "<failed>"};
    static char told[2 * MAX_MESSAGE_BYTES];
    end->incoming = (LinkEvent){type, PEER_HOST, bytes ? buffer_bytes(bytes) : (Bytes){0}};
    end->has_incoming = true;
    told[0] = '\0';
    for (LinkEvent event; end->link.poll(end->link.user, &event);) {
        strncat(told, NEWS[event.type], strlen("<opened>"));
        if (event.type == LINK_MESSAGE)
            strncat(told, (char *)event.message.data, event.message.size);
    }
    return told;
}

static const char *hear(End *end, const Buffer *bytes) {
    return give(end, LINK_MESSAGE, bytes);
}

static Buffer *say(End *end, const char *text, Delivery delivery) {
    end->link.send(end->link.user, PEER_HOST, bytes_of(text), delivery);
    return &end->sent[end->sent_count - 1];
}

static End *open_end(const Code *code, bool hosting) {
    End *end = memory_alloc(1, sizeof *end);
    end->sealed =
        sealed_create((Link){end, wire_poll, wire_send, wire_drop, NULL, wire_now}, code, hosting);
    end->link = sealed_link(end->sealed);
    assert_string_equal(give(end, LINK_OPENED, NULL), "");
    return end;
}

static void close_ends(End *one, End *other) {
    for (End **end = (End *[]){one, other, NULL}; *end; end++) {
        for (int i = 0; i < MAX_QUEUED; i++) buffer_free(&(*end)->sent[i]);
        sealed_destroy((*end)->sealed);
        free(*end);
    }
}

static void greet(End *host, End *guest) {
    assert_string_equal(hear(host, &guest->sent[0]), "");
    assert_string_equal(hear(guest, &host->sent[0]), "<opened>");
    assert_string_equal(hear(host, say(guest, "hello", SEND_RELIABLY)), "<opened>hello");
}

TEST(messages_pass_both_ways_and_show_nothing_on_the_wire) {
    End *host = open_end(&CODE, true), *guest = open_end(&CODE, false);
    greet(host, guest);
    char longest[MAX_MESSAGE_BYTES + 1] = "";
    memset(longest, 'x', MAX_MESSAGE_BYTES);
    assert_string_equal(hear(guest, say(host, longest, SEND_ONCE)), longest);
    assert_null(bytes_find(buffer_bytes(&host->sent[1]), "xxxx"));
    assert_null(bytes_find(buffer_bytes(&guest->sent[0]), "012345678"));
    close_ends(host, guest);
}

TEST(any_changed_bit_or_length_is_dropped) {
    End *host = open_end(&CODE, true), *guest = open_end(&CODE, false);
    greet(host, guest);
    for (Delivery delivery = SEND_ONCE; delivery <= SEND_RELIABLY; delivery++) {
        Buffer *sealed = say(guest, "a move", delivery);
        for (size_t bit = 0; bit < 8 * sealed->size; bit++) {
            sealed->data[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_string_equal(hear(host, sealed), "");
            sealed->data[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_string_equal(hear(host, &(Buffer){sealed->data, bit / 8}), "");
        }
        assert_string_equal(hear(host, sealed), "a move");
    }
    assert_int_equal(host->drops, 0);
    close_ends(host, guest);
}

TEST(a_repeat_an_echo_and_a_latecomer_are_dropped_and_a_gap_closes) {
    End *host = open_end(&CODE, true), *guest = open_end(&CODE, false);
    greet(host, guest);
    say(guest, "1", SEND_ONCE);
    Buffer *second = say(guest, "2", SEND_ONCE);
    assert_string_equal(hear(guest, second), "");
    assert_string_equal(hear(host, second), "2");
    for (Buffer *old = guest->sent; old <= second; old++) assert_string_equal(hear(host, old), "");
    say(guest, "withheld", SEND_RELIABLY);
    assert_string_equal(hear(host, say(guest, "next", SEND_RELIABLY)), "<closed>");
    close_ends(host, guest);
}

TEST(a_recorded_connection_opens_nothing) {
    End *host = open_end(&CODE, true), *guest = open_end(&CODE, false);
    greet(host, guest);
    End *new_host = open_end(&CODE, true), *new_guest = open_end(&CODE, false);
    for (int i = 0; i < guest->sent_count; i++)
        assert_string_equal(hear(new_host, &guest->sent[i]), "");
    new_host->now += 6000;
    hear(new_host, &guest->sent[1]);
    assert_int_equal(new_host->drops, 1);
    assert_string_equal(hear(new_guest, &host->sent[0]), "");
    assert_int_equal(new_guest->drops, 1);
    close_ends(host, guest);
    close_ends(new_host, new_guest);
}

TEST(without_the_code_neither_end_gets_anywhere) {
    End *host = open_end(&CODE, true), *guest = open_end(&OTHER_CODE, false);
    assert_string_equal(hear(host, &guest->sent[0]), "");
    assert_int_equal(host->drops, 1);
    assert_int_equal(host->sent_count, 0);
    for (int call = 0; call < 3; call++) {
        assert_string_equal(hear(guest, &guest->sent[call]), ""); /* its own offer, sent back */
        assert_string_equal(give(guest, LINK_OPENED, NULL), call < 2 ? "" : "<failed>");
    }
    close_ends(host, guest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_pass_both_ways_and_show_nothing_on_the_wire),
        cmocka_unit_test(any_changed_bit_or_length_is_dropped),
        cmocka_unit_test(a_repeat_an_echo_and_a_latecomer_are_dropped_and_a_gap_closes),
        cmocka_unit_test(a_recorded_connection_opens_nothing),
        cmocka_unit_test(without_the_code_neither_end_gets_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
