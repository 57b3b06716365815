/* Our use of ENet, between two endpoints on the loopback address. */
#include "unit.h"

#include "online/net/udp.h"

#include <arpa/inet.h>
#include <unistd.h>

enum { OVER_ENETS_MTU = 5000, JUNK_DATAGRAMS = 10, PATIENCE_MS = 2000 };

static void send_junk(Address to) {
    static const uint8_t JUNK[OVER_ENETS_MTU];
    struct sockaddr_in address = {AF_INET, htons(to.port), {to.ip}, {0}};
    int sender = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(connect(sender, (struct sockaddr *)&address, sizeof address), 0);
    for (int i = 0; i < JUNK_DATAGRAMS; i++) assert_true(send(sender, JUNK, sizeof JUNK, 0) > 0);
    close(sender);
}

TEST(one_poll_reads_past_oversized_datagrams) {
    EndpointLimits limits = {.connections = 1};
    Endpoint *host = endpoint_create(limits), *guest = endpoint_create(limits);
    Address address = {htonl(INADDR_LOOPBACK)};
    assert_true(udp_listen(host, &address, limits, &(Error){0}));
    Place place = address_place(address);
    EndpointEvent event;
    send_junk(address);
    udp_dial(udp_aim(guest, &place, 0, &(Error){0}));
    endpoint_flush(guest);
    endpoint_poll(host, &event);
    int64_t deadline = net_now_ms() + PATIENCE_MS;
    while (!endpoint_poll(guest, &event)) assert_true(net_now_ms() < deadline);
    assert_int_equal(event.type, ENDPOINT_OPENED);
    endpoint_destroy(guest);
    endpoint_destroy(host);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_poll_reads_past_oversized_datagrams)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
