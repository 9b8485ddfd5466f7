/* What HTTP adds to a picture: its type, the headers that browsers heed, and caching. */
#include "system/support/work.h"

#define SVG_TARGET "/probability?k=9&from=a1&format=svg"

SERVER_TEST(a_picture_has_its_type_and_may_be_shown_on_any_site, "")
{
    struct reply svg = get(SVG_TARGET);
    EXPECT_HEADER(svg, "Content-Type", "image/svg+xml");
    EXPECT_HEADER(svg, "X-Content-Type-Options", "nosniff");
    EXPECT_HEADER(svg, "Content-Security-Policy", "default-src 'none'");
    EXPECT_HEADER(svg, "Cross-Origin-Resource-Policy", "cross-origin");
    EXPECT_HEADER(post("/tour", "format=text"), "Content-Type", "text/plain; charset=utf-8");
    EXPECT_HEADER(ASK("/tour", .headers = {"Accept: image/svg+xml"}), "Content-Type",
                  "application/json");
    EXPECT_PROBLEM(get("/tour?format=svg&n=301"), 422, "too_large");
}

SERVER_TEST(a_picture_is_cached_by_its_format_and_its_own_start, "")
{
    struct reply first = get(SVG_TARGET), head = ASK(SVG_TARGET, .method = "HEAD");
    EXPECT_HEADER(head, "Cache-Status", "knightd; hit");
    EXPECT_HEADER(head, "ETag", header(first, "ETag"));
    const char *condition = format("If-None-Match: %s", header(first, "ETag"));
    EXPECT_STATUS(ASK(SVG_TARGET, .headers = {condition}), 304);
    EXPECT_CONTAINS(get("/probability?k=9&from=h8&format=svg").body, "knight on h8");
    EXPECT_CONTAINS(get("/probability?k=9&from=a1&format=text").body, "( ) start");
}
