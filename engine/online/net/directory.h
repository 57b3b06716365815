/* A relay's list of public rooms. Each is there for as long as the connection that listed it, which
 * is apart from the room's own: so one relay can list the rooms of several. */
#pragma once

#include "online/net/endpoint.h"

typedef struct Listed Listed;

/* Starts as {0}. */
typedef struct {
    Listed *first; /* the newest */
    int count;
    Buffer json; /* empty when it is out of date */
} Directory;

void directory_free(Directory *directory);

/* Adds the connection's room, and becomes its owner; or changes what is said of that room. */
void directory_list(Directory *directory, Connection *connection, const Listing *listing);
void directory_remove(Directory *directory, Connection *connection);

/* As docs/relay.md describes it. It lasts until the next call. */
Bytes directory_json(Directory *directory);
