#include "online/net/sealed.h"

#include "base/memory.h"
#include "base/wire.h"

#include <sodium.h>
#include <stdlib.h>

#define ENCRYPT crypto_aead_xchacha20poly1305_ietf_encrypt
#define DECRYPT crypto_aead_xchacha20poly1305_ietf_decrypt

enum {
    KEY_BYTES = crypto_aead_xchacha20poly1305_ietf_KEYBYTES,
    NONCE_BYTES = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG_BYTES = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    PUBLIC_BYTES = crypto_kx_PUBLICKEYBYTES,
    HEAD_BYTES = 1 + sizeof(uint64_t),
    GREETING_BYTES = 1 + NONCE_BYTES + PUBLIC_BYTES + TAG_BYTES,

    GREETING_MS = 5000,
    MAX_VAIN_CALLS = 3, /* that a guest makes before it has ever been answered */
};
_Static_assert(HEAD_BYTES + TAG_BYTES == SEAL_BYTES, "the size of a seal");

/* A message's first byte is its Delivery, or one of these. */
enum { OFFER = SEND_RELIABLY + 1, ANSWER };

typedef enum { PAIR_NONE, PAIR_GREETING, PAIR_KEYED, PAIR_OPEN } PairState;

/* This end and one peer. */
typedef struct {
    PairState state;
    int peer;
    int64_t began_at;
    uint8_t public_key[PUBLIC_BYTES], secret_key[crypto_kx_SECRETKEYBYTES];
    uint8_t hearing_key[KEY_BYTES], saying_key[KEY_BYTES];
    uint64_t said[2], heard[2]; /* how many of each Delivery */
} Pair;

struct Sealed {
    Link inner;
    bool hosting;
    uint8_t greeting_key[KEY_BYTES];
    Pair pairs[MAX_GUESTS];
    int vain_calls; /* negative once one has been answered */
    uint8_t opened[MAX_MESSAGE_BYTES];
    LinkEvent pending; /* a guest's first message, which follows the news of its opening */
    bool has_pending;
};

static void fill_randomly(void *out, size_t size) {
    if (!os_entropy(out, size)) abort(); /* it has worked before, to make a code or an identity */
}

static uint32_t random_word(void) {
    uint32_t word;
    fill_randomly(&word, sizeof word);
    return word;
}

/* Its own sources of randomness do not know a page's Worker, so it is given ours. */
static void start_sodium(void) {
    static randombytes_implementation source = {.random = random_word, .buf = fill_randomly};
    randombytes_set_implementation(&source);
    if (sodium_init() < 0) abort();
}

static void derive(const Code *code, const char *purpose, uint8_t *out, size_t size) {
    start_sodium();
    crypto_generichash(out, size, code->bytes, CODE_BYTES, (const uint8_t *)purpose,
                       strlen(purpose));
}

RoomName room_name_of(const Code *code) {
    RoomName name;
    derive(code, "Cairn 2: the room's name", name.bytes, sizeof name.bytes);
    return name;
}

bool secrets_equal(const void *a, const void *b, size_t size) {
    return sodium_memcmp(a, b, size) == 0;
}

/* With `peer` NULL, a free one. */
static Pair *find_pair(Sealed *self, const int *peer) {
    for (Pair *pair = self->pairs; pair < self->pairs + MAX_GUESTS; pair++) {
        if (peer ? pair->state != PAIR_NONE && pair->peer == *peer : pair->state == PAIR_NONE)
            return pair;
    }
    return NULL;
}

/* These two return whether the layer above is to be told `event`. */
static bool forget(Pair *pair, LinkEvent *event) {
    bool known = pair->state == PAIR_OPEN;
    *event = (LinkEvent){LINK_CLOSED, pair->peer};
    sodium_memzero(pair, sizeof *pair);
    return known;
}

static bool hang_up(Sealed *self, Pair *pair, LinkEvent *event) {
    self->inner.drop(self->inner.user, pair->peer);
    return forget(pair, event);
}

/* ---- Greeting ---- */

/* An ANSWER is bound to the guest's key, and an OFFER to nothing, so neither passes for the other.
 */
static void greet(Sealed *self, const Pair *pair, const uint8_t *guest_key) {
    uint8_t message[GREETING_BYTES] = {guest_key ? ANSWER : OFFER}, *nonce = message + 1;
    randombytes_buf(nonce, NONCE_BYTES);
    ENCRYPT(nonce + NONCE_BYTES, NULL, pair->public_key, PUBLIC_BYTES, guest_key,
            guest_key ? PUBLIC_BYTES : 0, NULL, nonce, self->greeting_key);
    self->inner.send(self->inner.user, pair->peer, (Bytes){message, sizeof message}, SEND_RELIABLY);
}

static bool on_greeting(Sealed *self, Pair *pair, Bytes message, LinkEvent *event) {
    uint8_t theirs[PUBLIC_BYTES];
    const uint8_t *guest_key = self->hosting ? NULL : pair->public_key;
    if (message.size != GREETING_BYTES || message.data[0] != (guest_key ? ANSWER : OFFER) ||
        DECRYPT(theirs, NULL, NULL, message.data + 1 + NONCE_BYTES, PUBLIC_BYTES + TAG_BYTES,
                guest_key, guest_key ? PUBLIC_BYTES : 0, message.data + 1, self->greeting_key) ||
        (self->hosting ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
            pair->hearing_key, pair->saying_key, pair->public_key, pair->secret_key, theirs)) {
        return hang_up(self, pair, event);
    }
    sodium_memzero(pair->secret_key, sizeof pair->secret_key);
    if (self->hosting) {
        /* The OFFER may be a recording. Only its maker can seal what comes next. */
        pair->state = PAIR_KEYED;
        greet(self, pair, theirs);
        return false;
    }
    pair->state = PAIR_OPEN;
    self->vain_calls = -1;
    *event = (LinkEvent){LINK_OPENED, pair->peer};
    return true;
}

/* As crypto_kx_keypair, but without its table, which would add 35 KB to a page. */
static void make_keys(Pair *pair) {
    static const uint8_t BASE_POINT[crypto_scalarmult_BYTES] = {9};
    randombytes_buf(pair->secret_key, sizeof pair->secret_key);
    if (crypto_scalarmult(pair->public_key, pair->secret_key, BASE_POINT) != 0) abort();
}

static bool on_opened(Sealed *self, int peer, LinkEvent *event) {
    if (!self->hosting && self->vain_calls >= 0 && self->vain_calls++ == MAX_VAIN_CALLS) {
        *event = (LinkEvent){LINK_FAILED, .why = "whoever answers does not have this game's code"};
        return true;
    }
    Pair *pair = find_pair(self, NULL);
    if (find_pair(self, &peer)) return false;
    if (!pair) {
        self->inner.drop(self->inner.user, peer);
        return false;
    }
    *pair = (Pair){PAIR_GREETING, peer, self->inner.now_ms(self->inner.user)};
    make_keys(pair);
    if (!self->hosting) greet(self, pair, NULL);
    return false;
}

/* ---- Messages ---- */

static void send_message(void *user, int peer, Bytes message, Delivery delivery) {
    Sealed *self = user;
    Pair *pair = find_pair(self, &peer);
    if (!pair || pair->state != PAIR_OPEN) return;
    Buffer sealed = {0};
    wire_put(&sealed, delivery, 1);
    wire_put(&sealed, ++pair->said[delivery], sizeof(uint64_t));
    uint8_t nonce[NONCE_BYTES] = {0};
    memcpy(nonce, sealed.data, HEAD_BYTES);
    ENCRYPT(buffer_extend(&sealed, message.size + TAG_BYTES), NULL, message.data, message.size,
            NULL, 0, NULL, nonce, pair->saying_key);
    self->inner.send(self->inner.user, peer, buffer_bytes(&sealed), delivery);
    buffer_free(&sealed);
}

static bool on_message(Sealed *self, Pair *pair, Bytes message, LinkEvent *event) {
    if (message.size < SEAL_BYTES || message.size > MAX_SEALED_BYTES) return false;
    uint8_t nonce[NONCE_BYTES] = {0};
    memcpy(nonce, message.data, HEAD_BYTES);
    uint64_t delivery, number;
    wire_take(&message, 1, &delivery);
    wire_take(&message, sizeof number, &number);
    if (delivery > SEND_RELIABLY || number <= pair->heard[delivery] ||
        DECRYPT(self->opened, NULL, NULL, message.data, message.size, NULL, 0, nonce,
                pair->hearing_key)) {
        return false;
    }
    if (delivery == SEND_RELIABLY && number > pair->heard[delivery] + 1)
        return hang_up(self, pair, event);
    pair->heard[delivery] = number;
    *event = (LinkEvent){LINK_MESSAGE, pair->peer, {self->opened, message.size - TAG_BYTES}};
    if (pair->state == PAIR_OPEN) return true;
    pair->state = PAIR_OPEN;
    self->pending = *event;
    self->has_pending = true;
    *event = (LinkEvent){LINK_OPENED, pair->peer};
    return true;
}

/* Changes an event of the inner link into one of ours. False if there is none. */
static bool translate(Sealed *self, LinkEvent *event) {
    if (event->type == LINK_FAILED) return true;
    if (event->peer == PEER_RELAY) {
        sodium_memzero(self->pairs, sizeof self->pairs);
        return true;
    }
    if (event->type == LINK_OPENED) return on_opened(self, event->peer, event);
    Pair *pair = find_pair(self, &event->peer);
    if (event->type == LINK_CLOSED) {
        LinkEvent ignored;
        return (pair && forget(pair, &ignored)) || !self->hosting; /* a guest may want its `why` */
    }
    if (!pair) return false;
    if (pair->state != PAIR_GREETING) return on_message(self, pair, event->message, event);
    return on_greeting(self, pair, event->message, event);
}

static bool poll_event(void *user, LinkEvent *event) {
    Sealed *self = user;
    if (self->has_pending) {
        self->has_pending = false;
        *event = self->pending;
        return true;
    }
    while (self->inner.poll(self->inner.user, event)) {
        if (translate(self, event)) return true;
    }
    int64_t now = self->inner.now_ms(self->inner.user);
    for (Pair *pair = self->pairs; pair < self->pairs + MAX_GUESTS; pair++) {
        bool greeting = pair->state == PAIR_GREETING || pair->state == PAIR_KEYED;
        if (greeting && now - pair->began_at > GREETING_MS) hang_up(self, pair, event);
    }
    return false;
}

static void drop(void *user, int peer) {
    Pair *pair = find_pair(user, &peer);
    if (pair) hang_up(user, pair, &(LinkEvent){0});
}

static void flush(void *user) {
    const Link *inner = &((Sealed *)user)->inner;
    inner->flush(inner->user);
}

static int64_t now_ms(void *user) {
    const Link *inner = &((Sealed *)user)->inner;
    return inner->now_ms(inner->user);
}

Sealed *sealed_create(Link inner, const Code *code, bool hosting) {
    Sealed *self = memory_alloc(1, sizeof *self);
    self->inner = inner;
    self->hosting = hosting;
    derive(code, "Cairn 2: the greeting key", self->greeting_key, KEY_BYTES);
    return self;
}

void sealed_destroy(Sealed *self) {
    if (self) sodium_memzero(self, sizeof *self);
    free(self);
}

Link sealed_link(Sealed *self) {
    return (Link){self, poll_event, send_message, drop, flush, now_ms};
}
