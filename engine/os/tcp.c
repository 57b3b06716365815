/* Taking calls over TCP, which is nearly the same on Unix and Windows. */
#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include "os/os.h"

#include <errno.h>

enum { IPV6_NETWORK_BYTES = 8, IPV4_IN_IPV6_AT = 12 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

static void set_option(int socket, int level, int name, int value) {
    setsockopt(socket, level, name, (const char *)&value, sizeof value);
}

#ifdef _WIN32
static int open_socket(int family) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    return (int)socket(family, SOCK_STREAM, 0);
}

static void stop_blocking(int socket) {
    ioctlsocket(socket, FIONBIO, &(u_long){1});
}

void os_close_socket(int socket) {
    closesocket(socket);
}
#else
/* The port may still be waiting out an earlier run's last packets, which Windows does not mind. */
static int open_socket(int family) {
    int opened = socket(family, SOCK_STREAM, 0);
    if (opened != OS_NO_SOCKET) set_option(opened, SOL_SOCKET, SO_REUSEADDR, 1);
    return opened;
}

static void stop_blocking(int socket) {
    fcntl(socket, F_SETFL, O_NONBLOCK);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

void os_close_socket(int socket) {
    close(socket);
}
#endif

int os_listen(const char *ip, uint16_t *port) {
    SocketAddress address = {.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(*port)}};
    int listener = !ip || strchr(ip, ':') ? open_socket(AF_INET6) : OS_NO_SOCKET;
    socklen_t size = sizeof address.v6;
    if (listener != OS_NO_SOCKET) {
        set_option(listener, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    } else { /* which is also all that a machine with IPv6 turned off can do */
        address.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(*port)};
        size = sizeof address.v4;
        listener = open_socket(AF_INET);
    }
    int family = address.any.sa_family;
    void *number = family == AF_INET ? (void *)&address.v4.sin_addr : &address.v6.sin6_addr;
    bool known = !ip || inet_pton(family, ip, number) == 1;
    if (known && listener != OS_NO_SOCKET && bind(listener, &address.any, size) == 0 &&
        listen(listener, SOMAXCONN) == 0 && getsockname(listener, &address.any, &size) == 0) {
        stop_blocking(listener);
        *port = ntohs(family == AF_INET ? address.v4.sin_port : address.v6.sin6_port);
        return listener;
    }
    os_take_socket_error();
    int cause = known ? errno : EADDRNOTAVAIL;
    if (listener != OS_NO_SOCKET) os_close_socket(listener);
    errno = cause;
    return OS_NO_SOCKET;
}

int os_accept(int listener, char caller[OS_IP_TEXT]) {
    SocketAddress address = {0};
    int socket = (int)accept(listener, &address.any, &(socklen_t){sizeof address});
    if (socket == OS_NO_SOCKET) return socket;
    stop_blocking(socket);
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    struct in6_addr *v6 = &address.v6.sin6_addr;
    if (address.any.sa_family == AF_INET) {
        inet_ntop(AF_INET, &address.v4.sin_addr, caller, OS_IP_TEXT);
    } else if (IN6_IS_ADDR_V4MAPPED(v6)) {
        inet_ntop(AF_INET, v6->s6_addr + IPV4_IN_IPV6_AT, caller, OS_IP_TEXT);
    } else {
        if (!IN6_IS_ADDR_LOOPBACK(v6))
            memset(v6->s6_addr + IPV6_NETWORK_BYTES, 0, IPV6_NETWORK_BYTES);
        inet_ntop(AF_INET6, v6, caller, OS_IP_TEXT);
    }
    return socket;
}
