#include "app/online.h"

#include "app/own_card.h"
#include "base/hash.h"
#include "base/memory.h"
#include "console/build.h"
#include "formats/package.h"
#include "online/view.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <time.h>

/* How long to wait for a dropped peer. A person at the screen can choose to stop waiting, so there
 * it is long enough for a phone that has gone to sleep. */
enum { DEFAULT_PLAYERS = 2, WAIT_SECONDS = 60, ATTENDED_WAIT_SECONDS = 600 };
#define AWAIT_CART (2 * NS_PER_SECOND)

typedef struct {
    Session session;
    Outputs outputs;
    NetOptions net;
    bool hosting;
    int seats;
    char listed_as[LISTED_BYTES + 1]; /* empty for a private game */
    uint64_t identity;
    Buffer package;
    Buffer standing; /* from a mark, for online_resume; otherwise empty */
    Invitation invitation;
    char *link;
    Network *network; /* NULL if the cart ended as it booted */
    Online *online;   /* NULL then too, and until a relay has made the room */
    OnlineView view;
    uint64_t shy_until; /* when a guest starts even though its cart has not come */
    void (*upkeep)(void *user, Shell *shell); /* that of the outputs */
} OnlineSession;

static Cart *unpack(Bytes package, Error *error) {
    Archive archive;
    return package_decode(package, &archive, error) ? cart_from_archive(&archive, NULL, error)
                                                    : NULL;
}

static void count_frame(void *stats, const Console *console) {
    stats_add(stats, console);
}

static OnlineOptions online_options(OnlineSession *self) {
    const SessionOptions *options = &self->outputs.options;
    bool own = !options->headless && !options->replay; /* as with a save */
    bool attended = own && options->frames < 0;
    int usual_wait = attended ? ATTENDED_WAIT_SECONDS : WAIT_SECONDS;
    return (OnlineOptions){
        .link = network_link(self->network),
        .wait_seconds = self->net.wait_seconds ? self->net.wait_seconds : usual_wait,
        .records_sound = self->outputs.wav != NULL,
        .attended = attended,
        .name = self->net.name ? name_from(bytes_of(self->net.name))
                : own          ? own_name_load()
                               : (Name){""},
        .on_frame = options->stats ? count_frame : NULL,
        .load_card = own ? own_card_load : NULL,
        .store_card = own ? own_card_store : NULL,
        .user = &self->outputs.stats,
        .package = buffer_bytes(&self->package),
        .seats = self->seats,
        .wants_audience = !self->net.players && self->session.game->info.players == 1,
        .listed = self->listed_as[0],
        .identity = self->identity,
        .spectator = self->net.spectator,
        .unpack = unpack};
}

static void keep_listed(OnlineSession *self) {
    const OnlineStatus *status = online_status(self->online);
    Listing listing;
    memset(&listing, 0, sizeof listing);
    listing.code = self->invitation.invite.code;
    utf8_to_line(bytes_of(self->listed_as), LISTED_CHARACTERS, listing.name);
    utf8_to_line(bytes_of(self->session.game->info.title), LISTED_CHARACTERS, listing.game);
    listing.seats = (uint8_t)status->seats;
    for (int seat = 0; seat < status->seats; seat++) {
        SeatState state = status->roster.seats[seat].state;
        listing.players += state > SEAT_OPEN && state < SEAT_LEFT;
    }
    listing.spectators = (uint8_t)status->roster.spectators;
    listing.playing = status->phase != ONLINE_LOBBY;
    bool open = status->phase <= ONLINE_PLAYING && !status->locked && !status->cut_off;
    network_list_room(self->network, open ? &listing : NULL);
}

static void keep_up(void *user, Shell *shell) {
    OnlineSession *self = user;
    self->upkeep(&self->outputs, shell);
    if (self->online && self->listed_as[0]) keep_listed(self);
}

static Progress prepare(Session *session, Wait *wait, Error *error) {
    OnlineSession *self = (OnlineSession *)session;
    if (!self->network) return PROGRESS_DONE;
    if (self->online) {
        OnlinePhase phase = online_status(self->online)->phase;
        if (phase == ONLINE_OVER) return PROGRESS_FAILED;
        if (phase >= ONLINE_LOBBY || os_now() >= self->shy_until) return PROGRESS_DONE;
        online_tick(self->online, NULL);
        return PROGRESS_WAITING;
    }
    Progress progress = self->net.relay ? network_await_room(self->network, error) : PROGRESS_DONE;
    wait->for_network = progress == PROGRESS_WAITING;
    if (progress != PROGRESS_DONE) return progress;
    invitation_announce(&self->invitation, &self->net);
    OnlineOptions options = online_options(self);
    self->online = online_host(session->game, &options);
    if (self->standing.size > 0) online_resume(self->online, buffer_bytes(&self->standing));
    buffer_free(&self->standing);
    return PROGRESS_DONE;
}

static void start(Session *session, Shell *shell) {
    OnlineSession *self = (OnlineSession *)session;
    if (shell && self->online)
        online_view_init(&self->view, shell, self->online, self->link, own_name_store);
}

static bool step(Session *session, Wait *wait) {
    OnlineSession *self = (OnlineSession *)session;
    if (!self->online || online_status(self->online)->phase == ONLINE_OVER) return false;
    wait->for_network = !online_hurry(self->online);
    return true;
}

static bool leave(Session *session, Wait *wait) {
    OnlineSession *self = (OnlineSession *)session;
    if (self->online) online_leave(self->online);
    if (step(session, wait)) return false;
    if (!self->network || network_hang_up(self->network)) return true;
    wait->for_network = true;
    return false;
}

/* In the current folder, or failing that with the user's data. */
static void save_mismatch_replay(const Outputs *outputs) {
    char stamp[sizeof "20260101-120000"];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S", localtime(&now));
    char *name = memory_format("mismatch-%s-%d.replay", stamp, os_process_id());
    char *fallback = path_data(name);
    Error error;
    const char *path = name;
    bool written = outputs_write_replay(outputs, path, &error);
    if (!written && (path = fallback)) {
        written = path_make_parents(path, &error) && outputs_write_replay(outputs, path, &error);
    }
    if (written) {
        fprintf(stderr, "cairn: the game's replay is in %s\n", path);
    } else {
        terminal_report(&error);
    }
    free(fallback);
    free(name);
}

static bool report_ending(const OnlineSession *self) {
    const OnlineStatus *status = online_status(self->online);
    if (status->ending == ENDING_MISMATCH) save_mismatch_replay(&self->outputs);
    if (self->outputs.options.stats) {
        const RollbackTally *tally = &status->rollbacks;
        fprintf(stderr, "online: ping %d ms; %d rollbacks, of %d frames in all and %d at most\n",
                status->ping_ms, tally->count, tally->frames, tally->longest);
    }
    return status->ending == ENDING_AGREED;
}

static void release(OnlineSession *self) {
    network_destroy(self->network);
    served_pages_free(&self->invitation.pages);
    online_view_free(&self->view);
    buffer_free(&self->package);
    buffer_free(&self->standing);
    free(self->link);
    free(self);
}

/* A game that never got its room leaves no recordings. */
static bool finish(Session *session) {
    OnlineSession *self = (OnlineSession *)session;
    bool began = self->online || !self->network, fine = self->online ? report_ending(self) : began;
    online_destroy(self->online);
    if (began) fine &= outputs_close(&self->outputs);
    if (!began) outputs_abandon(&self->outputs);
    release(self);
    return fine;
}

static const SessionKind KIND = {prepare, start, step, leave, finish};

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
    bool live = session && session->kind == &KIND && self->online &&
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
    session->upkeep = keep_up;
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
        return unpack(buffer_bytes(&self->package), error);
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
    OnlineOptions terms = online_options(self);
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
    self->session.kind = &KIND;
    self->net = *net;
    self->shy_until = shy && !options->headless ? os_now() + AWAIT_CART : 0;
    if (!choose_secrets(self, error) ||
        !(self->hosting ? open_as_host : open_as_guest)(self, options, error)) {
        release(self);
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
