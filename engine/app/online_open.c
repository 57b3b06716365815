/* Opening an online session: afresh, or from the mark of one that a page was in. */
#include "app/online_internal.h"

#include "base/hash.h"
#include "base/memory.h"
#include "console/build.h"
#include "formats/package.h"

#include <stdlib.h>

enum { DEFAULT_PLAYERS = 2 };
#define AWAIT_CART (2 * NS_PER_SECOND)

/* ---- Marks ---- */

static void mark_fields(Codec *codec, OnlineSession *self) {
    Invitation *invitation = &self->invitation;
    codec_flag(codec, &self->hosting);
    codec_flag(codec, &self->net.spectator);
    codec_int(codec, &self->net.players, 0, MAX_PLAYERS);
    codec_bits(codec, &self->identity);
    codec_block(codec, &invitation->key, sizeof invitation->key);
    codec_line(codec, self->listed_as, LISTED_CHARACTERS);
    Bytes link = bytes_of(self->link ? self->link : ""), standing = {0};
    codec_string(codec, &link, UINT16_MAX);
    if (codec->out) return;
    char *text = memory_copy(link.data, link.size);
    codec->bad |= !invite_parse(text, &invitation->invite, &(Error){0});
    free(text);
    codec_rest(codec, &standing);
    buffer_set(&self->standing, standing);
}

const char *online_session_link(const Session *session) {
    const OnlineSession *self = (const OnlineSession *)session;
    bool live = session && session->kind == &ONLINE_SESSION_KIND && self->online &&
                online_status(self->online)->phase != ONLINE_OVER;
    return live ? self->link : NULL;
}

void online_session_mark(const Session *session, Buffer *out) {
    OnlineSession *self = (OnlineSession *)session;
    mark_fields(&(Codec){out}, self);
    if (self->hosting) online_write_standing(self->online, out);
}

uint64_t online_session_stamp(const Session *session) {
    const OnlineStatus *status = online_status(((const OnlineSession *)session)->online);
    uint64_t stamp = hash_number(hash_number(HASH_START, (uint64_t)status->round), status->locked);
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        stamp = hash_number(stamp, status->roster.seats[seat].state);
    }
    return stamp;
}

/* ---- Opening ---- */

static bool open_outputs(OnlineSession *self, const SessionOptions *options,
                         const CartSource *source, Error *error) {
    Session *session = &self->session;
    if (!outputs_open(&self->outputs, session, options, source, error)) return false;
    self->upkeep = session->upkeep;
    session->upkeep = online_session_keep_up;
    session->upkeep_user = self;
    if (self->net.saves) {
        session->game->hooks.load = self->net.saves->load;
        session->game->hooks.store = self->net.saves->store;
    }
    return true;
}

/* Guests get only what the game can read: no tests, notes or art sources. */
static Cart *read_cart(OnlineSession *self, CartSource *source, Error *error) {
    Archive archive;
    if (!self->net.cart) {
        *source = *self->net.source;
        archive.files = self->net.own->files;
        snprintf(archive.name, sizeof archive.name, "%s", self->net.own->name);
        snprintf(archive.main, sizeof archive.main, "%s", self->net.own->main);
        package_encode(&archive, &self->package);
        return online_session_unpack(buffer_bytes(&self->package), error);
    }
    if (!cart_locate(self->net.cart, source, error) ||
        !cart_read_archive(source, SELECT_TO_EXPORT, &archive, error)) {
        return NULL;
    }
    package_encode(&archive, &self->package);
    return cart_from_archive(&archive, NULL, error);
}

/* The game does not boot until the guests are in. So that nobody is invited to one that cannot
 * start, it is first booted in a spare console. If it fails or quits there, the game itself boots
 * at once, which reports that. */
static void try_booting(Game *game, int seats) {
    Start start = {game->options.seed, buffer_bytes(&game->save), seats, true, game_limits(game)};
    Console *aside = console_create(&game->options.console, &(Error){0});
    bool goes_on = aside && console_boot(aside, game->cart, &game->info, &start) &&
                   !console_output(aside)->quit && game->options.frames != 0;
    console_destroy(aside);
    if (!goes_on) game_boot_online(game, &start, 0);
}

static bool take_cart(OnlineSession *self, const Cart *cart, Error *error) {
    Game *game = self->session.game;
    const CartInfo *info = &game->info;
    int players = self->net.players;
    if (!game_prepare(game, cart)) return true; /* the session shows the fault */
    if (players > info->players) {
        return error_set(error, "%s takes at most %d player%s", info->title, info->players,
                         info->players == 1 ? "" : "s");
    }
    if (!players && info->players == 1) {
        fputs("cairn: the cart is for one player, so guests will watch\n", stderr);
    }
    self->seats = players ? players : int_min(DEFAULT_PLAYERS, info->players);
    try_booting(game, self->seats);
    return true;
}

static bool open_as_host(OnlineSession *self, const SessionOptions *options, Error *error) {
    CartSource source;
    Cart *cart = read_cart(self, &source, error);
    bool opened = cart && open_outputs(self, options, &source, error);
    bool ok = opened && take_cart(self, cart, error) &&
              (self->session.game->state != GAME_RUNNING ||
               (self->network = invitation_open(&self->invitation, &self->net, error)));
    if (opened && !ok) outputs_abandon(&self->outputs);
    cart_release(cart);
    return ok;
}

static bool open_as_guest(OnlineSession *self, const SessionOptions *options, Error *error) {
    if (!open_outputs(self, options, &(CartSource){0}, error)) return false;
    self->network = network_join(&self->invitation.invite);
    OnlineOptions terms = online_session_options(self);
    self->online = online_join(self->session.game, &terms);
    return true;
}

static bool choose_secrets(OnlineSession *self, Error *error) {
    const NetOptions *net = &self->net;
    Invitation *invitation = &self->invitation;
    if (net->mark.size > 0) {
        Codec codec = {.in = net->mark};
        mark_fields(&codec, self);
        bool has_cart = net->cart || net->own;
        return (!codec.bad && (has_cart || !self->hosting)) ||
               error_set(error, "the game that this tab was in cannot be taken up again");
    }
    self->hosting = !net->invite;
    if (self->hosting && net->listed_as)
        utf8_to_line(bytes_of(net->listed_as), LISTED_CHARACTERS, self->listed_as);
    return secret_fill(&self->identity, sizeof self->identity, error) &&
           secret_fill(&invitation->key, sizeof invitation->key, error) &&
           (self->hosting ? secret_fill(&invitation->invite.code, sizeof(Code), error)
                          : invite_parse(net->invite, &invitation->invite, error));
}

Session *online_session_open(const SessionOptions *options, const NetOptions *net, bool shy,
                             Error *error) {
    OnlineSession *self = memory_alloc(1, sizeof *self);
    self->session.kind = &ONLINE_SESSION_KIND;
    self->net = *net;
    self->shy_until = shy && !options->headless ? os_now() + AWAIT_CART : 0;
    if (!choose_secrets(self, error) ||
        !(self->hosting ? open_as_host : open_as_guest)(self, options, error)) {
        online_session_free(self);
        return NULL;
    }
    self->link = invite_format_link(&self->invitation.invite);
    return &self->session;
}

Session *online_session_open_chosen(const SessionOptions *options, NetOptions net,
                                    OnlineChoice choice, Error *error) {
    net.invite = choice.invite;
    net.players = choice.players;
    return online_session_open(options, &net, false, error);
}
