#include "app/invitation.h"

#include <stdlib.h>

static Network *call_relay(Invitation *self, const NetOptions *options, Error *error) {
    Place own;
    Address from = {0};
    bool ok = place_parse(bytes_of(options->relay), DEFAULT_PORT, &self->invite.place, error) &&
              (!options->bind || (place_parse(bytes_of(options->bind), 0, &own, error) &&
                                  (place_is_ipv6(&own) || place_resolve(&own, &from, error))));
    return ok ? network_open_room(&self->invite, &self->key, from.ip) : NULL;
}

/* A second game on one machine finds the usual port taken, and any other will do for it. */
static Network *listen_here(Invitation *self, const NetOptions *options, Error *error) {
    ServerOptions server = {options->bind,
                            (uint16_t)(options->port < 0 ? DEFAULT_PORT : options->port),
                            .site = served_pages_site(&self->pages)};
    Network *network = network_listen(server, &self->invite.code, &self->served, error);
    if (options->port < 0 && (!network || self->served.no_web.message[0])) {
        network_destroy(network);
        server.port = 0;
        network = network_listen(server, &self->invite.code, &self->served, error);
    }
    Place *place = &self->invite.place;
    Address own[MAX_OWN_ADDRESSES];
    *place = self->served.place;
    if (network && !place->name[0] && address_list_own(own))
        *place = address_place((Address){own[0].ip, place->port});
    return network;
}

Network *invitation_open(Invitation *self, const NetOptions *options, Error *error) {
    Network *network = (options->relay ? call_relay : listen_here)(self, options, error);
    Place *place = &self->invite.place;
    if (!network || !options->address ||
        place_parse(bytes_of(options->address), place->port, place, error)) {
        return network;
    }
    network_destroy(network);
    return NULL;
}

static void advise(const Place *place) {
    Address own[MAX_OWN_ADDRESSES];
    int count = address_list_own(own);
    if (address_is_loopback(own[0])) {
        fputs("cairn: this machine is on no network, so only it can join\n", stderr);
        return;
    }
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "cairn: from another of this machine's networks, put %s in place of %s\n",
                address_place(own[i]).name, place->name);
    }
    fprintf(stderr,
            "cairn: from beyond a router, use --relay, or forward UDP and TCP port %u and give "
            "--address\n",
            place->port);
}

void invitation_announce(const Invitation *self, const NetOptions *options) {
    char *invite = invite_format(&self->invite), *link = invite_format_link(&self->invite);
    fprintf(stderr, "invite: %s\nlink: %s\n", invite, link);
    free(invite);
    free(link);
    if (options->relay) return;
    Error trouble = self->served.no_web;
    if (trouble.message[0] || !served_pages_can_play(&trouble))
        fprintf(stderr, "cairn: browsers cannot join: %s\n", trouble.message);
    if (!options->address && !self->served.place.name[0]) advise(&self->invite.place);
}
