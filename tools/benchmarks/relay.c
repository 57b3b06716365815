/* Loads a relay on loopback: build/bench-relay [ROOMS [SECONDS]], beside build/cairn.
 *
 * It starts `cairn relay`, and opens rooms of a host and a guest, each with a socket of its own.
 * All send 60 messages a second, spread evenly over time. A message holds the moment that it was
 * sent, so its delay takes in this program's own sending and receiving. The relay's processor time
 * and memory are the kernel's figures for its process. */
#include "base/limits.h"
#include "base/memory.h"
#include "online/net/network.h"
#include "os/os.h"
#include "storage/paths.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MESSAGE_BYTES = 120 /* a SYNC with a few changes of input */,
    WARM_UP_SECONDS = 2,
    BATCH = 64
};

typedef struct {
    Network *network;
    int peer; /* the other end; -1 until it is there */
} Client;

typedef struct {
    Client *clients;
    int count, sockets;
    uint64_t from, until; /* messages sent in this time are counted */
    size_t sent;
    Buffer delays; /* of doubles, in milliseconds */
} Load;

static _Noreturn void fail(const char *why) {
    fprintf(stderr, "bench-relay: %s\n", why);
    exit(1);
}

/* Its log goes to a file that has no name, from which the port is read. It ends when we do. */
static pid_t start_relay(const char *self, const char *rooms, uint16_t *port) {
    FILE *log = tmpfile();
    pid_t relay = log ? fork() : -1;
    if (relay == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(fileno(log), STDERR_FILENO);
        execl(memory_format("%s/cairn", path_parent(self)), "cairn", "relay", "--bind", "127.0.0.1",
              "--port", "0", "--rooms", rooms, NULL);
        _exit(1);
    }
    char line[128] = "";
    while (relay > 0 && waitpid(relay, NULL, WNOHANG) == 0) {
        const char *colon =
            pread(fileno(log), line, sizeof line - 1, 0) > 0 ? strrchr(line, ':') : NULL;
        if (colon && (*port = (uint16_t)strtol(colon + 1, NULL, 10))) return relay;
        os_sleep_until(os_now() + NS_PER_MS);
    }
    fail("the relay did not start");
}

static void receive(Load *load, Client *client) {
    Link link = network_link(client->network);
    for (LinkEvent event; link.poll(link.user, &event);) {
        if (event.type == LINK_OPENED) client->peer = event.peer;
        if (event.type != LINK_MESSAGE) continue;
        uint64_t sent;
        memcpy(&sent, event.message.data, sizeof sent);
        double ms = (double)(os_now() - sent) / NS_PER_MS;
        if (sent >= load->from && sent < load->until) buffer_append(&load->delays, &ms, sizeof ms);
    }
}

static void open_rooms(Load *load, uint16_t port) {
    Error error;
    Invite invite = {.place = {"127.0.0.1", port}};
    for (int i = 0; i < load->count; i++) {
        if (i % 2 == 0) secret_fill(&invite.code, sizeof invite.code, &error);
        Network *network =
            i % 2 ? network_join(&invite, &error) : network_open_room(&invite, 0, &error);
        Progress room = i % 2 ? PROGRESS_DONE : PROGRESS_WAITING;
        while (network && room == PROGRESS_WAITING) room = network_await_room(network, &error);
        if (!network || room == PROGRESS_FAILED) fail(error.message);
        load->clients[i] = (Client){network, -1};
        epoll_ctl(load->sockets, EPOLL_CTL_ADD, network_socket(network),
                  &(struct epoll_event){EPOLLIN, .data.ptr = &load->clients[i]});
        for (int j = 0; j <= i && i % BATCH == 0; j++) receive(load, &load->clients[j]);
    }
}

static void send_from(Load *load, Client *client) {
    uint64_t message[MESSAGE_BYTES / sizeof(uint64_t)] = {os_now()};
    Link link = network_link(client->network);
    if (client->peer < 0) {
        receive(load, client);
        return;
    }
    link.send(link.user, client->peer, (Bytes){(uint8_t *)message, sizeof message}, SEND_ONCE);
    link.flush(link.user);
    load->sent += message[0] >= load->from && message[0] < load->until;
}

static void run_until(Load *load, uint64_t end) {
    uint64_t gap = NS_PER_SECOND / FRAME_RATE / (uint64_t)load->count, due = os_now();
    for (int turn = 0; os_now() < end;) {
        for (int i = 0; i < BATCH && due <= os_now(); i++, due += gap) {
            send_from(load, &load->clients[turn++ % load->count]);
        }
        struct epoll_event ready[BATCH];
        int count = epoll_wait(load->sockets, ready, BATCH, due > os_now());
        for (int i = 0; i < count; i++) receive(load, ready[i].data.ptr);
    }
}

static double cpu_seconds(pid_t process) {
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(process, &clock) || clock_gettime(clock, &time)) fail("the relay died");
    return (double)time.tv_sec + (double)time.tv_nsec / NS_PER_SECOND;
}

static void print_memory(pid_t process) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)process);
    FILE *status = fopen(line, "r");
    while (status && fgets(line, sizeof line, status)) {
        if (!strncmp(line, "VmHWM:", 6) || !strncmp(line, "RssAnon:", 8))
            printf("relay's %s", line);
    }
    if (status) fclose(status);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const Load *load, int seconds) {
    double *ms = (double *)load->delays.data;
    size_t count = load->delays.size / sizeof *ms;
    if (count == 0) fail("nothing arrived");
    qsort(ms, count, sizeof *ms, by_size);
    printf("%d rooms, %.1f messages a second from each player: %zu sent, %zu arrived\n",
           load->count / 2, (double)load->sent / load->count / seconds, load->sent, count);
    printf("delay: median %.2f ms, 99th percentile %.2f, longest %.2f\n", ms[count / 2],
           ms[count * 99 / 100], ms[count - 1]);
}

int main(int count, char **words) {
    const char *rooms = count > 1 ? words[1] : "200";
    int seconds = count > 2 ? (int)strtol(words[2], NULL, 10) : 10;
    Load load = {.count = 2 * (int)strtol(rooms, NULL, 10), .sockets = epoll_create1(0)};
    if (load.count <= 0 || seconds <= 0) fail("usage: bench-relay [ROOMS [SECONDS]]");
    load.clients = memory_alloc((size_t)load.count, sizeof(Client));
    uint16_t port;
    pid_t relay = start_relay(words[0], rooms, &port);
    open_rooms(&load, port);

    load.from = os_now() + WARM_UP_SECONDS * NS_PER_SECOND;
    load.until = load.from + (uint64_t)seconds * NS_PER_SECOND;
    run_until(&load, load.from);
    double before = cpu_seconds(relay);
    run_until(&load, load.until);
    double used = cpu_seconds(relay) - before;
    run_until(&load, load.until + NS_PER_SECOND / 2);

    report(&load, seconds);
    printf("relay's processor time: %.1f%% of one core\n", 100 * used / seconds);
    print_memory(relay);
    return 0;
}
