#include "app/invitation.h"

#include <stdlib.h>

static bool resolve_bind(const NetOptions *options, Address *address, Error *error) {
    *address = (Address){0};
    Place place;
    return !options->bind || (place_parse(bytes_of(options->bind), 0, &place, error) &&
                              place_resolve(&place, address, error));
}

/* A second game on one machine finds the usual port taken, and any other will do for it. */
static Network *listen_at(Address address, int port, const Code *code, Error *error) {
    address.port = (uint16_t)(port < 0 ? DEFAULT_PORT : port);
    Network *network = network_listen(address, code, error);
    if (network || port >= 0) return network;
    address.port = 0;
    return network_listen(address, code, error);
}

static void advise(const Address *own, int count, const Invite *invite) {
    if (address_is_loopback(own[0])) {
        fputs("cairn: this machine is on no network, so only it can join\n", stderr);
        return;
    }
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "cairn: from another of this machine's networks, put %s in place of %s\n",
                address_place(own[i]).name, invite->place.name);
    }
    fprintf(stderr,
            "cairn: from beyond a router, use --relay, or forward UDP port %u and give --address\n",
            invite->place.port);
}

/* How many addresses guests have to choose from, when none was given. */
static int list_choices(const NetOptions *options, const Network *network, Address *own) {
    bool given = options->relay || options->address || network_address(network).ip;
    return given ? 0 : address_list_own(own);
}

Network *invitation_open(const NetOptions *options, Invite *invite, Error *error) {
    Address bound, own[MAX_OWN_ADDRESSES];
    if (!secret_fill(&invite->code, sizeof invite->code, error) ||
        !resolve_bind(options, &bound, error) ||
        (options->relay &&
         !place_parse(bytes_of(options->relay), DEFAULT_PORT, &invite->place, error))) {
        return NULL;
    }
    Network *network = options->relay ? network_open_room(invite, bound.ip, error)
                                      : listen_at(bound, options->port, &invite->code, error);
    if (!network) return NULL;
    bound = network_address(network);
    if (list_choices(options, network, own) > 0) bound.ip = own[0].ip;
    if (!options->relay) invite->place = address_place(bound);
    if (!options->address ||
        place_parse(bytes_of(options->address), invite->place.port, &invite->place, error)) {
        return network;
    }
    network_destroy(network);
    return NULL;
}

void invitation_announce(const NetOptions *options, const Network *network, const Invite *invite) {
    char *text = invite_format(invite);
    fprintf(stderr, "invite: %s\n", text);
    free(text);
    Address own[MAX_OWN_ADDRESSES];
    int count = list_choices(options, network, own);
    if (count > 0) advise(own, count, invite);
}
