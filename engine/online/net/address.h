/* IPv4 addresses and UDP ports, which is all that ENet speaks. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "os/os.h"

enum { DEFAULT_PORT = 7460, MAX_HOST_NAME = 253, MAX_OWN_ADDRESSES = 8 };

typedef struct {
    uint32_t ip; /* in the network's byte order; 0 is every interface */
    uint16_t port;
} Address;

/* An address as a person wrote it, with a name or a number. */
typedef struct {
    char name[MAX_HOST_NAME + 1];
    uint16_t port;
} Place;

/* Reads "HOST" or "HOST:PORT", and looks nothing up. */
bool place_parse(Bytes text, uint16_t default_port, Place *place, Error *error);

/* Asks the system's resolver only if the host is a name. */
bool place_resolve(const Place *place, Address *address, Error *error);

Place address_place(Address address);
bool address_is_loopback(Address address);

/* Of these interfaces' addresses, those that another machine might reach, the likeliest first; or
 * else the loopback address. Returns how many. */
int address_rank(const OsInterface *interfaces, int count, Address ranked[MAX_OWN_ADDRESSES]);

/* The same for this machine. It sends nothing. */
int address_list_own(Address ranked[MAX_OWN_ADDRESSES]);
