/* Clients' addresses, and which proxies may speak for them. */
#ifndef HTTP_ADDRESS_H
#define HTTP_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>

union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* IPv4 is held in its IPv6 form, ::ffff:a.b.c.d, so that there is one kind to compare. */
struct address_range {
    struct in6_addr address;
    int prefix_bits;
};

enum { MOST_RANGES = 64 };

struct address_ranges {
    size_t count;
    struct address_range ranges[MOST_RANGES];
};

struct address_name {
    char text[INET6_ADDRSTRLEN];
};

/* Reads 10.0.0.0/8, fd00::/8 or a single address. */
bool address_read_range(struct address_range *out, const char *text, size_t length);

struct in6_addr address_of_socket(const struct sockaddr *address);

/* Walks X-Forwarded-For (which may be null) from the right while the hop so far is trusted. */
struct in6_addr address_of_client(struct in6_addr peer, const char *forwarded_for,
                                  const struct address_ranges *trusted);

struct address_name address_name(struct in6_addr address);

#endif
