/* The worst corners of the questions that the routes always answer. */
#include "support/leaps.h"
#include "system/limits/trial.h"

#define POSSIBLE "\"log10\":-"

LIMIT_TEST(nothing_within_reach)
{
    const char *const questions[] = {
        "n=1000000000&from=500000000,500000000&k=249999999",
        "n=1000000000&from=500000000,500000000&k=4999999&piece=99,100",
        "n=1000000000&from=500000000,500000000&k=499999999&piece=wazir&blocked=0,0",
        "n=1000000000&from=500000000,500000000&k=100000000&blocked=500000000,700000001",
    };
    for (size_t i = 0; i < COUNT(questions); i++)
        answered("/probability", questions[i], "\"probability\":1,");
}

/* The methods hand over to each other somewhere among these. */
LIMIT_TEST(a_knight_with_any_k_on_any_empty_board)
{
    const char *const places[] = {
        "rows=2000&columns=1999&from=0,0",
        "n=100000&from=0,49999",
        "n=1000000000&from=0,0",
        "n=1000000000&from=20,3000000",
        "rows=2&columns=1000000000&from=0,19000",
        "rows=1000000000&columns=3&from=500000000,1",
    };
    const char *const moves[] = {"127", "128", "10000", "999999", "1e12"};
    for (size_t i = 0; i < COUNT(places); i++)
        for (size_t j = 0; j < COUNT(moves); j++)
            answered("/probability", format("%s&k=%s", places[i], moves[j]), POSSIBLE);
}

LIMIT_TEST(logarithms_and_walks_with_any_k_on_100x100)
{
    answered("/probability", "n=100&from=0,0&k=1e12&include=by_start,distribution&scale=log10",
             "\"by_start\":[[-");
    answered("/walk", "n=100&from=40,41&to=0,0&k=1e12&include=distribution", "\"distribution\"");
}

LIMIT_TEST(hitting_times_on_300x300)
{
    const char *const boards[] = {"\"n\":300", "\"n\":300,\"piece\":[99,100]",
                                  format("\"map\":%s", winding_map(300))};
    for (size_t i = 0; i < COUNT(boards); i++) {
        const char *body = format("{%s,\"from\":[0,0],\"to\":[297,297]}", boards[i]);
        EXPECT(!strstr(answered("/walk", body, "\"expected_moves\":").body, "null"), "%.40s", body);
    }
}

LIMIT_TEST(counts_of_walks)
{
    const char *const questions[] = {
        "n=16&blocked=3,4&k=1e12&modulus=4503599627370496&leaps=" MOST_LEAPS,
        "blocked=3,4&k=10000&from=0,1&leaps=" MOST_LEAPS,
        "unbounded=true&blocked=3,4&k=200&from=0,0",
        "unbounded=true&blocked=3,4&k=200&from=0,0&to=7,1",
    };
    for (size_t i = 0; i < COUNT(questions); i++)
        answered("/walk/count", questions[i], "\"count\"");
}

LIMIT_TEST(any_piece_with_any_k_on_256_squares)
{
    const char *const boards[] = {
        "n=16&blocked=3,4;9,9",
        "n=16&blocked=3,4&piece=wazir",
        "n=16&blocked=3,5&piece=antelope",
        "rows=1&columns=256&blocked=0,200&piece=wazir",
        "rows=2&columns=128&blocked=1,7&piece=1,100",
        "rows=4&columns=64&blocked=1,7;2,30&piece=camel",
        "n=16&blocked=3,4&piece=king",
        "n=16&blocked=3,4&leaps=" ONE_WAY_LEAPS,
        "n=16&blocked=3,4&leaps=" MOST_LEAPS,
    };
    const char *const moves[] = {"1000", "1000000", "549755813887", "1e12"}; /* 39 bits, all set */
    for (size_t i = 0; i < COUNT(boards); i++)
        for (size_t j = 0; j < COUNT(moves); j++)
            answered("/probability", format("%s&from=0,0&k=%s", boards[i], moves[j]), POSSIBLE);
}

LIMIT_TEST(a_path_of_any_piece_on_16777216_squares)
{
    const char *const lists[] = {ONE_WAY_LEAPS, KING_LEAPS, MOST_LEAPS};
    for (size_t i = 0; i < COUNT(lists); i++)
        answered("/path", format("n=4096&from=0,0&to=4095,4095&blocked=9,9&leaps=%s", lists[i]),
                 "\"reachable\":true");
}

LIMIT_TEST(a_kings_distance_on_any_empty_board)
{
    answered("/path", "piece=king&n=1e9&from=0,0&to=999999999,5", "\"distance\":999999999,");
    answered("/path", "piece=king&unbounded=true&from=-1e15,0&to=1e15,5",
             "\"distance\":2000000000000000,");
}

LIMIT_TEST(the_tours_of_36_squares_and_of_strips_are_counted)
{
    const char *const questions[] = {
        "n=6&include=by_start&open=true",
        "n=6&include=by_start&to=c3",
        "n=6&from=c3&include=next",
        ("{\"include\":\"by_start\",\"map\":[\"####.###\",\"##..##.#\",\"#.#...##\",\"#.......\","
         "\".#.....#\",\"#.......\",\"#.#...##\",\"##..##.#\",\"####.###\"]}"), /* denser than 6x6
                                                                                 */
        "rows=3&columns=200&open=true",
        "rows=40&columns=4&from=20,0",
        "rows=5&columns=12&open=true",
        "rows=12&columns=5&from=6,2&open=true",
        "rows=6&columns=10&closed=true",
        "rows=10&columns=6&closed=true&moves=4,2;6,3",
    };
    for (size_t i = 0; i < COUNT(questions); i++)
        answered("/tour/count", questions[i], "\"count\":\"");
}
