#include "settings/address.h"

#include <arpa/inet.h>
#include <string.h>

#include "base/number_read.h"
#include "base/text.h"

enum { V4_BITS = 32, V6_BITS = 128 };

/* In its IPv6 form, an IPv4 address is the last four bytes, after two of 0xff. */
enum { V4_OFFSET = 12 };

static struct in6_addr from_v4(struct in_addr v4)
{
    struct in6_addr address = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    memcpy(address.s6_addr + V4_OFFSET, &v4, sizeof v4);
    return address;
}

bool address_read_range(struct address_range *out, const char *text, size_t length)
{
    struct excerpt copy = text_excerpt(text, length);
    char *slash = strchr(copy.text, '/');
    if (slash)
        *slash = '\0';
    struct in_addr v4;
    bool is_v4 = inet_pton(AF_INET, copy.text, &v4) == 1;
    if (is_v4)
        out->address = from_v4(v4);
    else if (inet_pton(AF_INET6, copy.text, &out->address) != 1)
        return false;
    out->prefix_bits = V6_BITS;
    if (!slash)
        return true;
    struct number bits = number_read(slash + 1);
    int max_bits = is_v4 ? V4_BITS : V6_BITS;
    if (bits.kind != NUMBER_INTEGER || *bits.end || bits.value < 0 || bits.value > max_bits)
        return false;
    out->prefix_bits = V6_BITS - max_bits + (int)bits.value;
    return true;
}

struct in6_addr address_of_socket(const struct sockaddr *address)
{
    union socket_address copy;
    memcpy(&copy, address, address->sa_family == AF_INET ? sizeof copy.v4 : sizeof copy.v6);
    return address->sa_family == AF_INET ? from_v4(copy.v4.sin_addr) : copy.v6.sin6_addr;
}

static bool is_in_range(struct in6_addr address, const struct address_range *range)
{
    const uint8_t *bytes = address.s6_addr, *wanted = range->address.s6_addr;
    int whole_bytes = range->prefix_bits / 8, more_bits = range->prefix_bits % 8;
    if (memcmp(bytes, wanted, (size_t)whole_bytes) != 0)
        return false;
    return more_bits == 0 || (bytes[whole_bytes] ^ wanted[whole_bytes]) >> (8 - more_bits) == 0;
}

static bool is_trusted(struct in6_addr address, const struct address_ranges *trusted)
{
    for (size_t i = 0; i < trusted->count; i++)
        if (is_in_range(address, &trusted->ranges[i]))
            return true;
    return false;
}

struct in6_addr address_of_client(struct in6_addr peer, const char *forwarded_for,
                                  const struct address_ranges *trusted)
{
    size_t end = forwarded_for ? strlen(forwarded_for) : 0;
    while (end > 0 && is_trusted(peer, trusted)) {
        size_t start = end;
        while (start > 0 && !strchr(", \t", forwarded_for[start - 1]))
            start--;
        if (start == end) { /* a separator */
            end--;
            continue;
        }
        struct address_range hop;
        if (!address_read_range(&hop, forwarded_for + start, end - start))
            break;
        peer = hop.address;
        end = start;
    }
    return peer;
}

struct address_name address_name(struct in6_addr address)
{
    struct address_name name = {""};
    if (IN6_IS_ADDR_V4MAPPED(&address))
        inet_ntop(AF_INET, address.s6_addr + V4_OFFSET, name.text, sizeof name.text);
    else
        inet_ntop(AF_INET6, &address, name.text, sizeof name.text);
    return name;
}
