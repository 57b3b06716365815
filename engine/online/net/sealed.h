/* Encryption from end to end, as a Link that wraps another: the only place with libsodium.
 *
 * Two values come of a game's code, by BLAKE2b. The room's name is told to relays. The greeting key
 * is told to nobody, and seals the two messages that begin each connection:
 *
 *     guest: OFFER   its fresh X25519 public key
 *     host:  ANSWER  its own, bound to the guest's
 *
 * So each end knows that the other has the code. crypto_kx then gives a key for each direction,
 * which a code that is learnt later does not reveal. Every message is sealed with
 * XChaCha20-Poly1305, and its nonce is its number among those of its Delivery. One that does not
 * open, or is no newer than the last, is dropped. A gap among the reliable ones closes the
 * connection. */
#pragma once

#include "online/link.h"
#include "online/net/invite.h"

enum {
    SEAL_BYTES = 25, /* a type, a number and a tag */
    MAX_SEALED_BYTES = MAX_MESSAGE_BYTES + SEAL_BYTES,
    ROOM_NAME_BYTES = 16,
};

typedef struct {
    uint8_t bytes[ROOM_NAME_BYTES];
} RoomName;

RoomName room_name_of(const Code *code);

/* Takes as long wherever they differ. */
bool secrets_equal(const void *a, const void *b, size_t size);

typedef struct Sealed Sealed;

/* A peer opens on the sealed link only once it has shown that it has the code. */
Sealed *sealed_create(Link inner, const Code *code, bool hosting);
void sealed_destroy(Sealed *self);
Link sealed_link(Sealed *self);
