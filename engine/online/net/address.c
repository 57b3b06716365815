#include "online/net/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <net/if.h>
#include <netdb.h>
#include <string.h>

enum { LINK_LOCAL_PREFIX = 0xa9fe /* 169.254 */ };

typedef enum { RANK_ORDINARY, RANK_TUNNEL, RANK_VIRTUAL, RANK_USELESS } Rank;

/* How the bridges of containers and virtual machines are named. */
static const char *const VIRTUAL_PREFIXES[] = {"docker", "br-", "veth", "virbr",  "vmnet",
                                               "vbox",   "lxc", "lxd",  "podman", "cni"};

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
    memcpy(place->host, text.data, size);
    return true;
}

bool place_resolve(const Place *place, Address *address, Error *error) {
    address->port = place->port;
    if (inet_pton(AF_INET, place->host, &address->ip) == 1) return true;
    struct addrinfo *found, wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    int status = getaddrinfo(place->host, NULL, &wanted, &found);
    if (status != 0) return error_set(error, "%s: %s", place->host, gai_strerror(status));
    address->ip = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
    freeaddrinfo(found);
    return true;
}

Place address_place(Address address) {
    Place place = {.port = address.port};
    inet_ntop(AF_INET, &address.ip, place.host, sizeof place.host);
    return place;
}

bool address_is_loopback(Address address) {
    return ntohl(address.ip) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

static Rank rank_of(const struct ifaddrs *interface, Address *address) {
    if (!interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET) return RANK_USELESS;
    *address = (Address){.ip = ((const struct sockaddr_in *)interface->ifa_addr)->sin_addr.s_addr};
    if (!(interface->ifa_flags & IFF_RUNNING) || address_is_loopback(*address)) return RANK_USELESS;
    if (ntohl(address->ip) >> IN_CLASSB_NSHIFT == LINK_LOCAL_PREFIX) return RANK_VIRTUAL;
    for (size_t i = 0; i < COUNT_OF(VIRTUAL_PREFIXES); i++) {
        const char *prefix = VIRTUAL_PREFIXES[i];
        if (text_starts_with(interface->ifa_name, prefix)) return RANK_VIRTUAL;
    }
    return interface->ifa_flags & IFF_POINTOPOINT ? RANK_TUNNEL : RANK_ORDINARY;
}

int address_rank(const struct ifaddrs *interfaces, Address ranked[MAX_OWN_ADDRESSES]) {
    int count = 0;
    for (Rank rank = RANK_ORDINARY; rank < RANK_USELESS; rank++) {
        for (const struct ifaddrs *at = interfaces; at && count < MAX_OWN_ADDRESSES;
             at = at->ifa_next) {
            count += rank_of(at, &ranked[count]) == rank;
        }
    }
    if (count == 0) ranked[count++] = (Address){.ip = htonl(INADDR_LOOPBACK)};
    return count;
}

int address_list_own(Address ranked[MAX_OWN_ADDRESSES]) {
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0) return address_rank(NULL, ranked);
    int count = address_rank(interfaces, ranked);
    freeifaddrs(interfaces);
    return count;
}
