/* Where a host meets its guests, and the address that its invite gives for that. */
#include "app/net_game.h"

static bool resolve_bind(const NetGameOptions *options, Address *address, Error *error) {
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

static void announce(NetGame *net_game, const Invite *invite) {
    net_game->invite = invite_format(invite);
    fprintf(stderr, "invite: %s\n", net_game->invite);
}

bool net_game_invite(NetGame *net_game, const NetGameOptions *options, Error *error) {
    Invite invite;
    Address bound;
    if (!secret_fill(&invite.code, sizeof invite.code, error) ||
        !resolve_bind(options, &bound, error)) {
        return false;
    }
    if (options->relay) {
        if (!place_parse(bytes_of(options->relay), DEFAULT_PORT, &invite.place, error))
            return false;
        net_game->network = network_open_room(&invite, bound.ip, error);
    } else {
        net_game->network = listen_at(bound, options->port, &invite.code, error);
    }
    if (!net_game->network) return false;

    Address own[MAX_OWN_ADDRESSES];
    int own_count = 0;
    if (!options->relay) {
        bound = network_address(net_game->network);
        if (!bound.ip && !options->address) own_count = address_list_own(own);
        invite.place = address_place((Address){own_count ? own[0].ip : bound.ip, bound.port});
    }
    if (options->address &&
        !place_parse(bytes_of(options->address), invite.place.port, &invite.place, error)) {
        return false;
    }
    announce(net_game, &invite);
    if (own_count) advise(own, own_count, &invite);
    return true;
}
