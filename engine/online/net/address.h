/* Where a host or a relay is: as a person wrote it, and as the IPv4 address that UDP needs. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "os/os.h"

enum { DEFAULT_PORT = 7460, MAX_HOST_NAME = 253, MAX_OWN_ADDRESSES = 8 };

typedef struct {
    uint32_t ip; /* in the network's byte order; 0 is every interface */
    uint16_t port;
} Address;

typedef enum {
    REACH_EITHER,    /* by UDP, or failing that a WebSocket: http://, or no scheme */
    REACH_WEBSOCKET, /* ws:// */
    REACH_SECURELY,  /* by a WebSocket over TLS: https:// or wss:// */
} Reach;

typedef struct {
    char name[MAX_HOST_NAME + 1]; /* or a number; one of IPv6 has no brackets */
    uint16_t port;
    Reach reach;
} Place;

/* Reads "HOST", "HOST:PORT", "[IPV6]:PORT" or a URL with no path, and looks nothing up. A URL's
 * port is by default its scheme's. */
bool place_parse(Bytes text, uint16_t default_port, Place *place, Error *error);

/* Each appends: "HOST:PORT", and the address of its front page without the last '/'. */
void place_format(const Place *place, Buffer *out);
void place_format_url(const Place *place, Buffer *out);

bool place_is_ipv6(const Place *place);

/* Asks the system's resolver only if the host is a name. */
bool place_resolve(const Place *place, Address *address, Error *error);

Place address_place(Address address);
bool address_is_loopback(Address address);

/* Of these interfaces' addresses, those that another machine might reach, the likeliest first; or
 * else the loopback address. Returns how many. */
int address_rank(const OsInterface *interfaces, int count, Address ranked[MAX_OWN_ADDRESSES]);

/* The same for this machine. It sends nothing. */
int address_list_own(Address ranked[MAX_OWN_ADDRESSES]);
