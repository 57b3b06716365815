/* A host's standing in its game, as bytes: who is in it, and then a bundle's head. They are good
 * only for the same cart and the same Cairn, and are never stored beyond a browser's tab. */
#include "base/version.h"
#include "online/bundle.h"
#include "online/hosting.h"

typedef struct {
    char version[VERSION_MAX * UTF8_MAX_BYTES + 1];
    uint64_t cart_hash;
    int round;
    bool locked;
    Hosting hosting;
} Standing;

static void fields(Codec *codec, Standing *standing) {
    Hosting *hosting = &standing->hosting;
    codec_line(codec, standing->version, VERSION_MAX);
    codec_bits(codec, &standing->cart_hash);
    codec_int(codec, &hosting->rounds, 0, INT32_MAX / 2);
    codec_int(codec, &standing->round, 0, hosting->rounds);
    codec_flag(codec, &standing->locked);
    hosting->removed_count = int_min(hosting->removed_count, MAX_REMOVED);
    codec_int(codec, &hosting->removed_count, 0, MAX_REMOVED);
    for (int i = 0; i < hosting->removed_count; i++) codec_bits(codec, &hosting->removed[i]);
    for (Seat *seat = hosting->seats + 1; seat < hosting->seats + MAX_PLAYERS; seat++) {
        codec_flag(codec, &seat->lost);
        codec_bits(codec, &seat->identity);
        codec_name(codec, &seat->name);
        codec_frame(codec, &seat->last);
    }
}

void online_write_standing(const Online *online, Buffer *out) {
    const OnlineStatus *status = &online->status;
    Standing standing = {CAIRN_VERSION, online->game->cart->hash, status->round, status->locked,
                         *(Hosting *)online->state};
    fields(&(Codec){out}, &standing);
    Start start = replay_start(&online->game->log);
    bundle_encode_head(online->booted ? &start : NULL, &online->log, out);
}

bool online_resume(Online *online, Bytes written) {
    Hosting *self = online->state;
    OnlineStatus *status = &online->status;
    Standing standing = {.hosting = *self};
    Codec codec = {.in = written};
    Bundle bundle;
    fields(&codec, &standing);
    if (codec.bad || strcmp(standing.version, CAIRN_VERSION) != 0 ||
        standing.cart_hash != online->game->cart->hash ||
        !bundle_decode(codec.in, &bundle, &online->log, &(Error){0}) ||
        bundle.has_round != (standing.round > 0)) {
        input_log_free(&online->log);
        return false;
    }
    *self = standing.hosting;
    status->locked = standing.locked;
    if (!bundle.has_round) {
        for (int seat = 1; seat < MAX_PLAYERS; seat++) self->seats[seat].last = NO_END;
        return true;
    }
    status->round = standing.round;
    status->seats = bundle.start.player_count;
    for (int seat = 1; seat < status->seats; seat++) {
        self->seats[seat].taken = true;
        self->seats[seat].heard_at = online->now;
    }
    self->resumed = self->mending = true;
    return lobby_open_round(online, &bundle.start);
}
