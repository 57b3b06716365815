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

void *network_create(size_t size, Endpoint *endpoint, Link calls, const Code *code, bool hosting) {
    Network *network = memory_alloc(1, size);
    Link open = {network, calls.poll, calls.send, calls.drop, flush, now_ms};
    network->endpoint = endpoint;
    network->sealed = sealed_create(open, code, hosting);
    return network;
}

bool network_hang_up(Network *network) {
    bool unlisted = !network->lister || network_hang_up(network->lister);
    return endpoint_hang_up(network->endpoint, REFUSAL_NONE) && unlisted;
}

void network_destroy(Network *network) {
    if (!network) return;
    network_destroy(network->lister);
    endpoint_destroy(network->endpoint);
    sealed_destroy(network->sealed);
    free(network);
}

Link network_link(Network *network) {
    return sealed_link(network->sealed);
}
