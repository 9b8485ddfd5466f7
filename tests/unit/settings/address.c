#include "settings/address.h"

#include <string.h>

#include "support/test.h"

static struct address_range range_of(const char *text)
{
    struct address_range range;
    EXPECT(address_read_range(&range, text, strlen(text)), "%s was refused", text);
    return range;
}

static struct address_name client_of(const char *peer, const char *forwarded_for,
                                     const char *trusted)
{
    struct address_ranges ranges = {.count = 1, .ranges = {range_of(trusted)}};
    return address_name(address_of_client(range_of(peer).address, forwarded_for, &ranges));
}

TEST(what_is_not_a_range_is_refused)
{
    const char *const texts[] = {"",
                                 "localhost",
                                 "10.0.0",
                                 "10.0.0.256",
                                 "10.0.0.0/",
                                 "10.0.0.0/33",
                                 "10.0.0.0/-1",
                                 "10.0.0.0/8x",
                                 "10.0.0.0/8/8",
                                 "::/129",
                                 "/8",
                                 "10.0.0.1:80"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        struct address_range range;
        EXPECT(!address_read_range(&range, texts[i], strlen(texts[i])), "%s was read", texts[i]);
    }
}

TEST(a_range_ends_where_its_prefix_says)
{
    const struct {
        const char *range, *peer;
        bool inside;
    } cases[] = {
        {"10.0.0.1", "10.0.0.1", true},
        {"10.0.0.1", "10.0.0.0", false},
        {"172.16.0.0/12", "172.31.255.255", true},
        {"172.16.0.0/12", "172.32.0.0", false},
        {"172.16.0.0/12", "172.15.255.255", false},
        {"10.9.9.9/8", "10.0.0.1", true},
        {"10.0.0.0/8", "::ffff:10.0.0.1", true},
        {"0.0.0.0/0", "192.0.2.1", true},
        {"0.0.0.0/0", "2001:db8::1", false},
        {"fc00::/7", "fdff::1", true},
        {"fc00::/7", "fe00::1", false},
        {"::1", "::1", true},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct address_name client = client_of(cases[i].peer, "203.0.113.7", cases[i].range);
        EXPECT((strcmp(client.text, "203.0.113.7") == 0) == cases[i].inside, "%s and %s",
               cases[i].peer, cases[i].range);
    }
}

TEST(the_client_is_the_nearest_hop_that_is_not_trusted)
{
    const struct {
        const char *forwarded_for, *client;
    } cases[] = {
        {NULL, "10.0.0.1"},
        {"", "10.0.0.1"},
        {" , ,", "10.0.0.1"},
        {"192.0.2.1, 203.0.113.7", "203.0.113.7"},
        {"192.0.2.1,203.0.113.7,\t10.0.0.2 ", "203.0.113.7"},
        {"10.0.0.3, 10.0.0.2", "10.0.0.3"},
        {"2001:DB8:0::1", "2001:db8::1"},
        {"192.0.2.1, unknown, 10.0.0.2", "10.0.0.2"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct address_name client = client_of("10.0.0.1", cases[i].forwarded_for, "10.0.0.0/8");
        ck_assert_str_eq(client.text, cases[i].client);
    }
}

TEST(a_socket_address_is_named_in_its_own_family)
{
    union socket_address v4 = {.v4 = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}};
    union socket_address v6 = {.v6 = {.sin6_family = AF_INET6, .sin6_addr = in6addr_loopback}};
    struct address_name name = address_name(address_of_socket(&v4.any));
    ck_assert_str_eq(name.text, "127.0.0.1");
    name = address_name(address_of_socket(&v6.any));
    ck_assert_str_eq(name.text, "::1");
}
