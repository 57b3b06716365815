#include "online/net/address.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_INTERFACES = 256 };
static const uint8_t LOOPBACK[] = {127, 0, 0, 1}, LINK_LOCAL[] = {169, 254};

typedef enum { RANK_ORDINARY, RANK_TUNNEL, RANK_VIRTUAL, RANK_USELESS } Rank;

/* How the bridges of containers and virtual machines are named. */
static const char *const VIRTUAL_PREFIXES[] = {"docker", "br-",    "veth", "virbr",
                                               "vmnet",  "vmware", "vbox", "lxc",
                                               "lxd",    "podman", "cni",  "virtualbox"};

bool place_parse(Bytes text, uint16_t default_port, Place *place, Error *error) {
    size_t size = 0;
    while (size < text.size &&
           (isalnum(text.data[size]) || (text.data[size] && strchr(".-_", text.data[size]))))
        size++;
    if (size == 0 || size > MAX_HOST_NAME || (size < text.size && text.data[size] != ':')) {
        return error_set(error, "an address is a host's name or IPv4 number, as in 192.168.1.5:%d",
                         DEFAULT_PORT);
    }
    int64_t port = default_port;
    if (size < text.size &&
        (!text_to_integer((Bytes){text.data + size + 1, text.size - size - 1}, &port) || port < 1 ||
         port > UINT16_MAX)) {
        return error_set(error, "a port is a number from 1 to %d", UINT16_MAX);
    }
    *place = (Place){.port = (uint16_t)port};
    memcpy(place->name, text.data, size);
    return true;
}

bool place_resolve(const Place *place, Address *address, Error *error) {
    address->port = place->port;
    return os_resolve(place->name, &address->ip, error);
}

Place address_place(Address address) {
    Place place = {.port = address.port};
    const uint8_t *parts = (const uint8_t *)&address.ip;
    snprintf(place.name, sizeof place.name, "%d.%d.%d.%d", parts[0], parts[1], parts[2], parts[3]);
    return place;
}

bool address_is_loopback(Address address) {
    return memcmp(&address.ip, LOOPBACK, 1) == 0;
}

static Rank rank_of(const OsInterface *own) {
    if (address_is_loopback((Address){.ip = own->ip})) return RANK_USELESS;
    if (memcmp(&own->ip, LINK_LOCAL, sizeof LINK_LOCAL) == 0) return RANK_VIRTUAL;
    for (size_t i = 0; i < COUNT_OF(VIRTUAL_PREFIXES); i++) {
        if (text_opens_with(bytes_of(own->name), VIRTUAL_PREFIXES[i])) return RANK_VIRTUAL;
    }
    return own->tunnel ? RANK_TUNNEL : RANK_ORDINARY;
}

int address_rank(const OsInterface *interfaces, int count, Address ranked[MAX_OWN_ADDRESSES]) {
    int found = 0;
    for (Rank rank = RANK_ORDINARY; rank < RANK_USELESS; rank++) {
        for (int i = 0; i < count && found < MAX_OWN_ADDRESSES; i++) {
            if (rank_of(&interfaces[i]) == rank)
                ranked[found++] = (Address){.ip = interfaces[i].ip};
        }
    }
    if (found > 0) return found;
    *ranked = (Address){0};
    memcpy(&ranked->ip, LOOPBACK, sizeof LOOPBACK);
    return 1;
}

int address_list_own(Address ranked[MAX_OWN_ADDRESSES]) {
    OsInterface interfaces[MAX_INTERFACES];
    return address_rank(interfaces, os_interfaces(interfaces, MAX_INTERFACES), ranked);
}
