/* IP addresses and ranges of them, and what --trusted-proxy means: which client a request is from.
 *
 * IPv4 is held in its IPv6 form, ::ffff:a.b.c.d, so that there is only one kind to compare. */
#ifndef SETTINGS_ADDRESS_H
#define SETTINGS_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

/* Room for the address of a socket of either kind. */
union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* All addresses whose first `prefix_bits` are those of `address`. */
struct address_range {
    struct in6_addr address;
    int prefix_bits;
};

enum { MAX_RANGES = 64 };

struct address_ranges {
    size_t count;
    struct address_range ranges[MAX_RANGES];
};

struct address_name {
    char text[INET6_ADDRSTRLEN];
};

/* Reads 10.0.0.0/8, fd00::/8 or a single address. */
bool address_read_range(struct address_range *out, const char *text, size_t length);

struct in6_addr address_of_socket(const struct sockaddr *address);

/* Each proxy appends to X-Forwarded-For the address that it heard from, and a client can put
 * anything before that. So this starts at the peer, and goes back through the list only while the
 * address so far is trusted. `forwarded_for` may be null. */
struct in6_addr address_of_client(struct in6_addr peer, const char *forwarded_for,
                                  const struct address_ranges *trusted);

struct address_name address_name(struct in6_addr address);

#endif
