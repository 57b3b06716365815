#include "base/memory.h"
#include "online/net/internal.h"

#include <stdlib.h>

static void flush(void *user) {
    endpoint_flush(((Network *)user)->endpoint);
}

static int64_t now_ms(void *user) {
    (void)user;
    return net_now_ms();
}

void *network_create(size_t size, const EndpointOptions *options, Link calls, Error *error) {
    Endpoint *endpoint = endpoint_create(options, error);
    if (!endpoint) return NULL;
    Network *network = memory_alloc(1, size);
    network->endpoint = endpoint;
    network->link = (Link){network, calls.poll, calls.send, calls.drop, flush, now_ms};
    return network;
}

bool network_hang_up(Network *network) {
    return endpoint_hang_up(network->endpoint, REFUSAL_NONE);
}

void network_destroy(Network *network) {
    if (!network) return;
    endpoint_destroy(network->endpoint);
    free(network);
}

Link network_link(Network *network) {
    return network->link;
}

Address network_address(const Network *network) {
    return endpoint_address(network->endpoint);
}

int network_socket(const Network *network) {
    return endpoint_socket(network->endpoint);
}
