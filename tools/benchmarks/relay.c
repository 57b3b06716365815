/* Loads a relay on loopback: build/bench-relay [ROOMS [SECONDS [udp|ws [RATE]]]], beside
 * build/cairn.
 *
 * It starts `cairn relay`, and opens rooms of a host and a guest, each with a socket of its own.
 * All send RATE sealed messages a second, spread evenly over time: 60 as in play, or 1 as at rest.
 * Like a game, each looks at its socket when it sends. A message holds the moment that it was sent,
 * so its delay takes in that wait. The relay's processor time and memory are the kernel's figures
 * for its process. */
#include "base/limits.h"
#include "base/memory.h"
#include "online/net/network.h"
#include "os/os.h"
#include "storage/paths.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MESSAGE_BYTES = 144 /* a SYNC with a few changes of input */,
    WARM_UP_SECONDS = 3,
    ROOMS_AT_ONCE = 200,
    BATCH = 16
};

typedef struct {
    Network *network;
    int peer; /* the other end; -1 until it is there */
} Client;

typedef struct {
    Client *clients;
    int count, opened, rate;
    int turn;
    uint64_t due;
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
    static const char START[] = "listening on 127.0.0.1:";
    char line[1024] = "";
    while (relay > 0 && waitpid(relay, NULL, WNOHANG) == 0) {
        const char *at =
            pread(fileno(log), line, sizeof line - 1, 0) > 0 ? strstr(line, START) : NULL;
        if (at && (*port = (uint16_t)strtol(at + strlen(START), NULL, 10))) return relay;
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

static void take_turn(Load *load, Client *client) {
    receive(load, client);
    uint64_t message[MESSAGE_BYTES / sizeof(uint64_t)] = {os_now()};
    Link link = network_link(client->network);
    if (client->peer >= 0) {
        link.send(link.user, client->peer, (Bytes){(uint8_t *)message, sizeof message}, SEND_ONCE);
        load->sent += message[0] >= load->from && message[0] < load->until;
    }
    link.flush(link.user);
}

static void run_until(Load *load, uint64_t end) {
    uint64_t gap = NS_PER_SECOND / (uint64_t)load->rate / (uint64_t)load->opened;
    while (os_now() < end) {
        for (int i = 0; i < BATCH; i++, load->due += gap) {
            take_turn(load, &load->clients[load->turn++ % load->opened]);
        }
        os_sleep_until(load->due);
    }
}

/* Several at once, since each takes a few round trips. */
static void open_some_rooms(Load *load, Invite invite) {
    Client *first = &load->clients[load->opened];
    int count = int_min(2 * ROOMS_AT_ONCE, load->count - load->opened);
    Invite invites[ROOMS_AT_ONCE];
    Error error;
    for (int i = 0; i < count; i += 2) {
        Code key;
        if (!secret_fill(&invite.code, sizeof invite.code, &error) ||
            !secret_fill(&key, sizeof key, &error)) {
            fail(error.message);
        }
        invites[i / 2] = invite;
        first[i] = (Client){network_open_room(&invite, &key, 0), -1};
    }
    for (int ready = 0; ready < count; os_sleep_until(os_now() + NS_PER_MS)) {
        ready = 0;
        for (Client *host = first, *guest = host + 1; host < first + count; host += 2, guest += 2) {
            Progress room =
                guest->network ? PROGRESS_DONE : network_await_room(host->network, &error);
            if (room == PROGRESS_FAILED) fail(error.message);
            if (room == PROGRESS_WAITING) continue;
            if (!guest->network) *guest = (Client){network_join(&invites[(host - first) / 2]), -1};
            take_turn(load, host);
            take_turn(load, guest);
            ready += host->peer >= 0 ? 2 : 0;
        }
    }
    load->opened += count;
}

/* Those that are open already are kept from falling silent. */
static void open_rooms(Load *load, Invite invite) {
    for (uint64_t tended = os_now(); load->opened < load->count;) {
        open_some_rooms(load, invite);
        if (os_now() - tended < NS_PER_SECOND) continue;
        for (int i = 0; i < load->opened; i++) take_turn(load, &load->clients[i]);
        tended = os_now();
    }
    load->due = os_now();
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
    const char *rooms = count > 1 ? words[1] : "300";
    int seconds = count > 2 ? (int)strtol(words[2], NULL, 10) : 10;
    const char *transport = count > 3 ? words[3] : "udp";
    bool by_udp = strcmp(transport, "udp") == 0;
    Load load = {.count = 2 * (int)strtol(rooms, NULL, 10),
                 .rate = count > 4 ? (int)strtol(words[4], NULL, 10) : FRAME_RATE};
    if (load.count <= 0 || seconds <= 0 || load.rate <= 0 || !(by_udp || !strcmp(transport, "ws")))
        fail("usage: bench-relay [ROOMS [SECONDS [udp|ws [RATE]]]]");
    if (os_allow_sockets(3 * load.count) < 3 * load.count) fail("too few files may be open");
    load.clients = memory_alloc((size_t)load.count, sizeof(Client));
    uint16_t port;
    pid_t relay = start_relay(words[0], rooms, &port);
    open_rooms(&load, (Invite){{"127.0.0.1", port, by_udp ? REACH_EITHER : REACH_WEBSOCKET}});

    load.from = os_now() + WARM_UP_SECONDS * NS_PER_SECOND;
    load.until = load.from + (uint64_t)seconds * NS_PER_SECOND;
    run_until(&load, load.from);
    double before = cpu_seconds(relay);
    run_until(&load, load.until);
    double used = cpu_seconds(relay) - before;
    run_until(&load, load.until + 2 * NS_PER_SECOND);

    report(&load, seconds);
    printf("relay's processor time: %.1f%% of one core\n", 100 * used / seconds);
    print_memory(relay);
    return 0;
}
