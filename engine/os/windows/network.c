/* The network on Windows. */
#include <winsock2.h>

#include "os/windows/internal.h"

#include "base/memory.h"

#include <ws2tcpip.h>

#include <iphlpapi.h>
#include <stdlib.h>

enum { ADAPTERS_BYTES = 256 * 1024 }; /* an adapter takes about one kibibyte */

static uint32_t ip_of(const struct sockaddr *address) {
    return ((const struct sockaddr_in *)address)->sin_addr.s_addr;
}

static OsInterface interface_of(const IP_ADAPTER_ADDRESSES *adapter, uint32_t ip) {
    IFTYPE type = adapter->IfType;
    OsInterface found = {.ip = ip};
    found.tunnel = type == IF_TYPE_TUNNEL || type == IF_TYPE_PPP || type == IF_TYPE_PROP_VIRTUAL;
    char *name = from_wide(adapter->FriendlyName, -1);
    snprintf(found.name, sizeof found.name, "%s", name);
    free(name);
    return found;
}

int os_interfaces(OsInterface *out, int most) {
    ULONG size = ADAPTERS_BYTES;
    ULONG flags = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    IP_ADAPTER_ADDRESSES *all = memory_alloc(size, 1);
    bool listed = GetAdaptersAddresses(AF_INET, flags, NULL, all, &size) == NO_ERROR;
    int count = 0;
    for (const IP_ADAPTER_ADDRESSES *adapter = all; listed && adapter; adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp) continue;
        const IP_ADAPTER_UNICAST_ADDRESS *at = adapter->FirstUnicastAddress;
        for (; at && count < most; at = at->Next) {
            out[count++] = interface_of(adapter, ip_of(at->Address.lpSockaddr));
        }
    }
    free(all);
    return count;
}

bool os_resolve(const char *name, uint32_t *ip, Error *error) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    if (inet_pton(AF_INET, name, ip) == 1) return true;
    ADDRINFOW *found, wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    wchar_t *wide = to_wide(name);
    int status = GetAddrInfoW(wide, NULL, &wanted, &found);
    free(wide);
    if (status != 0) {
        bool unknown = status == WSAHOST_NOT_FOUND || status == WSANO_DATA;
        return error_set(error, "%s: %s", name,
                         unknown ? "Name or service not known" : "Failure in name resolution");
    }
    *ip = ip_of(found->ai_addr);
    FreeAddrInfoW(found);
    return true;
}

int os_allow_sockets(int wanted) {
    return wanted;
}
