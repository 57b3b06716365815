/* An online session as it runs: calling the relay, playing, leaving, and telling how it ended. */
#include "app/online_internal.h"

#include "app/own_card.h"
#include "base/memory.h"
#include "console/build.h"
#include "formats/package.h"
#include "online/view.h"
#include "os/terminal.h"

#include <stdlib.h>
#include <time.h>

/* How long to wait for a dropped peer. A person at the screen can choose to stop waiting, so there
 * it is long enough for a phone that has gone to sleep. */
enum { WAIT_SECONDS = 60, ATTENDED_WAIT_SECONDS = 600 };

Cart *online_session_unpack(Bytes package, Error *error) {
    Archive archive;
    return package_decode(package, &archive, error) ? cart_from_archive(&archive, NULL, error)
                                                    : NULL;
}

static void count_frame(void *stats, const Console *console) {
    stats_add(stats, console);
}

OnlineOptions online_session_options(OnlineSession *self) {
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
        .unpack = online_session_unpack};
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

void online_session_keep_up(void *user, Shell *shell) {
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
    OnlineOptions options = online_session_options(self);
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

void online_session_free(OnlineSession *self) {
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
    online_session_free(self);
    return fine;
}

const SessionKind ONLINE_SESSION_KIND = {prepare, start, step, leave, finish};
