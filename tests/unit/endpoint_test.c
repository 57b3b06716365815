/* Our use of ENet, between two endpoints on the loopback address. */
#include "unit.h"

#include "online/net/endpoint.h"

#include <arpa/inet.h>
#include <unistd.h>

enum { OVER_ENETS_MTU = 5000, JUNK_DATAGRAMS = 10, PATIENCE_MS = 2000 };

static Endpoint *local_endpoint(void) {
    Error error;
    EndpointOptions options = {.address.ip = htonl(INADDR_LOOPBACK), .connections = 1};
    Endpoint *endpoint = endpoint_create(&options, &error);
    if (!endpoint) fail_msg("%s", error.message);
    return endpoint;
}

static void send_junk(Address to) {
    static const uint8_t JUNK[OVER_ENETS_MTU];
    struct sockaddr_in address = {AF_INET, htons(to.port), {to.ip}, {0}};
    int sender = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(connect(sender, (struct sockaddr *)&address, sizeof address), 0);
    for (int i = 0; i < JUNK_DATAGRAMS; i++) assert_true(send(sender, JUNK, sizeof JUNK, 0) > 0);
    close(sender);
}

TEST(one_poll_reads_past_oversized_datagrams) {
    Endpoint *host = local_endpoint(), *guest = local_endpoint();
    EndpointEvent event;
    send_junk(endpoint_address(host));
    endpoint_dial(guest, endpoint_address(host));
    endpoint_flush(guest);
    endpoint_poll(host, &event);
    endpoint_wait(guest, PATIENCE_MS);
    assert_true(endpoint_poll(guest, &event) && event.type == ENDPOINT_OPENED);
    endpoint_destroy(guest);
    endpoint_destroy(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_poll_reads_past_oversized_datagrams)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
