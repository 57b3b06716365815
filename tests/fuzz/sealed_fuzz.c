/* The sealed link, with the input as whoever is on the path. That may pass on, repeat, reflect,
 * change or invent any packet. What comes out must have gone in at the other end, once. */
#include "fuzz.h"

#include "base/memory.h"
#include "online/net/sealed.h"

enum { MAX_PACKETS = 64, MAX_STEPS = 200 };

typedef enum { PASS_NEXT, SEND_SURE, SEND_UNSURE, REPEAT, CHANGE, CUT, INVENT, REDIAL } Step;

/* A message is its Delivery, which end sent it, and its number among those. */
typedef struct {
    Sealed *sealed;
    Link link;
    Buffer wire[MAX_PACKETS];
    int on_wire, passed, sent[2], heard[2];
    LinkEvent incoming;
    bool has_incoming, open;
} End;

static bool on_poll(void *user, LinkEvent *event) {
    End *end = user;
    bool had = end->has_incoming;
    *event = end->incoming;
    end->has_incoming = false;
    return had;
}

static void on_send(void *user, int peer, Bytes message, Delivery delivery) {
    (void)peer, (void)delivery;
    End *end = user;
    if (end->on_wire < MAX_PACKETS) buffer_set(&end->wire[end->on_wire++], message);
}

static void on_drop(void *user, int peer) {
    (void)user, (void)peer;
}

static int64_t on_now(void *user) {
    return user != NULL;
}

static void give(End ends[2], int to, LinkEventType type, Bytes packet) {
    End *end = &ends[to];
    uint8_t *exact = memory_alloc(packet.size + (packet.size == 0), 1);
    if (packet.size > 0) memcpy(exact, packet.data, packet.size);
    end->incoming = (LinkEvent){type, PEER_HOST, {exact, packet.size}};
    end->has_incoming = true;
    for (LinkEvent event; end->link.poll(end->link.user, &event);) {
        if (event.type != LINK_MESSAGE) {
            end->open = event.type == LINK_OPENED;
            continue;
        }
        const uint8_t *said = event.message.data;
        check(end->open && event.message.size == 3 && said[0] < 2 && said[1] == !to);
        check(said[2] > end->heard[said[0]] && said[2] <= ends[!to].sent[said[0]]);
        end->heard[said[0]] = said[2];
    }
    free(exact);
}

static void redial(End ends[2], LinkEventType type) {
    for (int to = 0; to < 2; to++) give(ends, to, type, (Bytes){0});
}

static void take_step(End ends[2], Bytes *input) {
    int choice = fuzz_byte(input), from = choice & 1, to = choice & 2 ? from : !from;
    Step step = (Step)(choice >> 2 & 7);
    End *end = &ends[from];
    if (step == REDIAL) {
        redial(ends, LINK_CLOSED);
        redial(ends, LINK_OPENED);
    } else if (step == SEND_SURE || step == SEND_UNSURE) {
        int sure = step == SEND_SURE;
        uint8_t said[] = {(uint8_t)sure, (uint8_t)from, (uint8_t)++end->sent[sure]};
        end->link.send(end->link.user, PEER_HOST, (Bytes){said, 3},
                       sure ? SEND_RELIABLY : SEND_ONCE);
    } else if (step == INVENT) {
        size_t size = fuzz_byte(input) * 8u;
        give(ends, to, LINK_MESSAGE, (Bytes){input->data, size < input->size ? size : input->size});
    } else if (step == PASS_NEXT ? end->passed < end->on_wire : end->on_wire > 0) {
        Buffer packet = buffer_copy(
            &end->wire[step == PASS_NEXT ? end->passed++ : (int)fuzz_byte(input) % end->on_wire]);
        size_t at = step >= CHANGE ? fuzz_byte(input) % packet.size : 0;
        if (step == CHANGE) packet.data[at] ^= (uint8_t)fuzz_byte(input);
        if (step == CUT) buffer_truncate(&packet, at);
        give(ends, to, LINK_MESSAGE, buffer_bytes(&packet));
        buffer_free(&packet);
    }
}

void fuzz_one(Bytes input) {
    End ends[2] = {0};
    for (End *end = ends; end < ends + 2; end++) {
        Link wire = {end, on_poll, on_send, on_drop, .now_ms = on_now};
        end->sealed = sealed_create(wire, &(Code){"012345678"}, end == ends);
        end->link = sealed_link(end->sealed);
    }
    redial(ends, LINK_OPENED);
    for (int steps = 0; input.size > 0 && steps < MAX_STEPS; steps++) take_step(ends, &input);
    for (End *end = ends; end < ends + 2; end++) {
        sealed_destroy(end->sealed);
        for (int i = 0; i < end->on_wire; i++) buffer_free(&end->wire[i]);
    }
}
