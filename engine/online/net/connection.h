/* What an Endpoint and its carriers both know of a connection. */
#pragma once

#include "online/net/envelope.h"
#include "os/os.h"

typedef struct Endpoint Endpoint;
typedef struct Carrier Carrier;

typedef struct {
    char caller[OS_IP_TEXT]; /* empty if we made the call */

    /* For the endpoint's user. While `owner` is NULL, it is closed after a few seconds. */
    void *owner;
    int purpose;

    Carrier *carrier;
    void *handle; /* the carrier's */
    bool open;
    int64_t opened_at, heard_at, sent_at;
} Connection;

typedef enum { ENDPOINT_OPENED, ENDPOINT_ENVELOPE, ENDPOINT_CLOSED } EndpointEventType;

/* The steady clock. */
int64_t net_now_ms(void);
