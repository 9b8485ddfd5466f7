#include "api/api.h"
#include "engine/thresholds.h"
#include "support/test.h"

/* Such an estimate is tried at once on the I/O thread, and the work takes a fraction of that try.
 */
TEST(a_drill_of_eight_targets_with_progress_is_priced_as_brief)
{
    static const char *const settings[] = {
        "order=given", "order=best", "order=best&blocked=d4&piece=zebra",
        "order=best&avoid_attacked=true&fen=7p/8/1p4p1/2p5/4p3/1p6/5pp1/N7"};
    api_init();
    for (size_t i = 0; i < COUNT(settings); i++) {
        struct buffer query = {0}, body = {0};
        buffer_printf(
            &query,
            "from=a1&via=b3+c5+e4+f2+g2+h8+g6+b6&to=a8&include=progress&%s&moves=", settings[i]);
        for (int move = 0; move < 20; move++)
            buffer_add_text(&query, "a1+c2+");
        struct call call;
        call_init(&call, api_find_route("/path"), NULL);
        ck_assert(route_parse(&call, buffer_text(&query), &body));
        ck_assert_double_le(call.cost.work, MAX_BRIEF_WORK);
        call_clear(&call);
        buffer_clear(&query);
    }
}

TEST(a_keypad_is_priced_as_brief_whatever_its_k)
{
    api_init();
    for (int64_t k = 1; k <= 1000000000000; k *= 10) {
        struct buffer query = {0}, body = {0};
        buffer_printf(&query, "rows=4&columns=3&blocked=a1+c1&modulus=1000000007&k=%ld", k);
        struct call call;
        call_init(&call, api_find_route("/walk/count"), NULL);
        ck_assert(route_parse(&call, buffer_text(&query), &body));
        ck_assert_double_le(call.cost.work, MAX_BRIEF_WORK);
        call_clear(&call);
        buffer_clear(&query);
    }
}
