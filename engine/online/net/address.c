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

enum { HTTP_PORT = 80, HTTPS_PORT = 443 };

static const struct {
    const char *start;
    Reach reach;
    uint16_t port;
} SCHEMES[] = {{"http://", REACH_EITHER, HTTP_PORT},
               {"https://", REACH_SECURELY, HTTPS_PORT},
               {"ws://", REACH_WEBSOCKET, HTTP_PORT},
               {"wss://", REACH_SECURELY, HTTPS_PORT}};

static size_t span_of(Bytes text, int (*is_letter)(int), const char *marks) {
    size_t size = 0;
    while (size < text.size &&
           (is_letter(text.data[size]) || (text.data[size] && strchr(marks, text.data[size]))))
        size++;
    return size;
}

/* Takes it off the front of `text`. Empty if there is none. */
static Bytes take_host(Bytes *text) {
    size_t brackets = bytes_start_with(*text, "[");
    Bytes host = bytes_after(*text, brackets), rest = host;
    host.size = span_of(host, isxdigit, ":.");
    const uint8_t *colon = host.size ? memchr(host.data, ':', host.size) : NULL;
    bool ipv6 = colon && memchr(colon + 1, ':', (size_t)(host.data + host.size - colon - 1));
    if (!ipv6) host.size = span_of(rest, isalnum, ".-_");
    rest = bytes_after(rest, host.size);
    if (brackets && (!ipv6 || !bytes_start_with(rest, "]"))) return (Bytes){0};
    *text = bytes_after(rest, brackets);
    return host;
}

bool place_parse(Bytes text, uint16_t default_port, Place *place, Error *error) {
    Place found = {.port = default_port};
    for (size_t i = 0; i < COUNT_OF(SCHEMES); i++) {
        if (!text_opens_with(text, SCHEMES[i].start)) continue;
        found = (Place){.port = SCHEMES[i].port, .reach = SCHEMES[i].reach};
        text = bytes_after(text, strlen(SCHEMES[i].start));
        if (text.size > 0 && text.data[text.size - 1] == '/') text.size--;
        break;
    }
    Bytes host = take_host(&text);
    if (host.size > 0 && text.size > 0 && memchr(text.data, '/', text.size)) {
        return error_set(error, "an address has nothing after its host and port");
    }
    if (host.size == 0 || host.size > MAX_HOST_NAME || (text.size > 0 && text.data[0] != ':')) {
        return error_set(error, "an address looks like 192.168.1.5:%d or https://games.example",
                         DEFAULT_PORT);
    }
    int64_t port = found.port;
    if (text.size > 0 &&
        (!text_to_integer(bytes_after(text, 1), &port) || port < 1 || port > UINT16_MAX)) {
        return error_set(error, "a port is a number from 1 to %d", UINT16_MAX);
    }
    found.port = (uint16_t)port;
    memcpy(found.name, host.data, host.size);
    *place = found;
    return true;
}

bool place_is_ipv6(const Place *place) {
    return strchr(place->name, ':');
}

void place_format(const Place *place, Buffer *out) {
    buffer_format(out, place_is_ipv6(place) ? "[%s]:%u" : "%s:%u", place->name, place->port);
}

void place_format_url(const Place *place, Buffer *out) {
    bool secure = place->reach == REACH_SECURELY;
    buffer_format(out, secure ? "https://" : "http://");
    buffer_format(out, place_is_ipv6(place) ? "[%s]" : "%s", place->name);
    if (place->port != (secure ? HTTPS_PORT : HTTP_PORT)) buffer_format(out, ":%u", place->port);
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
