#include "system/soak/deck.h"

#include "api/api.h"
#include "http/endpoints.h"
#include "support/checklist.h"
#include "support/leaps.h"

enum { USUAL_CARDS = 8000, FAVOURITES = 300, HUGE_CARDS = 24 };

static struct card usual[USUAL_CARDS], huge[HUGE_CARDS];

static int between(int least, int most)
{
    return (int)random_between(least, most);
}

static const char *post_text(const char *route, const char *body)
{
    return format("%s%s", post_head(route, strlen(body)), body);
}

static const char *square(int n)
{
    int row = between(0, n - 1);
    return format("\"%d,%d\"", row, between(0, n - 1));
}

/* A board and a start, which is never blocked: the fields that every route shares. */
static const char *setting(int n)
{
    static const char *const pieces[] = {"knight", "knight", "knight", "camel",
                                         "zebra",  "wazir",  "king"};
    const char *piece = RANDOM_ITEM(pieces), *from = square(n - 1);
    return format("\"n\":%d,\"piece\":\"%s\",\"from\":%s,\"blocked\":[%s]", n, piece, from,
                  random_percent(30) ? format("[%d,%d]", n - 1, between(0, n - 1)) : "");
}

static const char *probability_body(void)
{
    static const char *const parts[] = {"",         "",         "exact",        "curve",
                                        "by_start", "by_start", "distribution", "expected_moves"};
    const char *part = RANDOM_ITEM(parts), *board = setting(between(3, 20));
    return format("{%s,\"k\":%d%s}", board, between(0, 60),
                  *part ? format(",\"include\":\"%s\"", part) : "");
}

static const char *path_body(void)
{
    static const char *const parts[] = {"", "", "\"count\"", "\"paths\"", "\"distances\""};
    int n = between(3, 30);
    const char *part = RANDOM_ITEM(parts), *board = setting(n);
    return format("{%s,\"to\":%s,\"include\":[%s]}", board, square(n), part);
}

static const char *tour_body(void)
{
    int n = between(3, 16);
    const char *from = square(n);
    return format("{\"n\":%d,\"from\":%s,\"closed\":%s}", n, from,
                  random_percent(50) ? "true" : "false");
}

/* A body for /tour/validate, with a tour that the server builds. */
static char *tour_grid(int n)
{
    return format("{%s", strstr(get(format("/tour?n=%d", n)).body, "\"grid\""));
}

static const char *probability(void)
{
    return post_text("/probability", probability_body());
}

static const char *probability_for_a_worker(void)
{
    return post_text("/probability", costly_question(between(0, 99)));
}

static const char *long_walk(void)
{
    static const char *const patterns[] = {
        "/probability?n=%d000&k=1e9&from=3,4",
        "/probability?n=%d&k=1e9&from=a1&piece=camel&include=by_start,distribution&scale=log10",
        "/probability?n=%d&k=99&from=a1&include=by_start&leaps=" ONE_WAY_LEAPS,
        "/walk?n=%d&from=a1&to=c2&k=99&leaps=" MOST_LEAPS,
        "/walk?n=%d&from=a1&to=c2&k=1e9&include=distribution",
        "/walk/count?n=%d&from=a1&to=c2&k=99&leaps=" ONE_WAY_LEAPS,
        "/walk/count?rows=%d&columns=5&k=1e9&modulus=1000",
        "/walk/count?n=%d&from=0,0&leaps=1,2;2,1",
        "/walk?rows=%d&columns=60&from=0,0&to=3,50&blocked=1,2"};
    const char *pattern = RANDOM_ITEM(patterns);
    return get_text(format(pattern, between(5, 26)));
}

/* Each in turn, so that none is left out. */
static const char *puzzle(void)
{
    static const char *const patterns[] = {
        "/tour/puzzle?n=7&level=hard&seed=%d",
        "/tour/puzzle?rows=5&columns=%d&format=svg",
        "/tour/solve?rows=5&columns=%d&from=a1&max_solutions=50&include=hint,clues",
        "/tour/solve?clues=1,,,,;,,,,;,,%d,,;,,,,;,,,,;,,,,&format=text",
        "/tour/puzzle?n=5&seed=%d&format=text",
        "/tour/solve?rows=5&columns=%d&format=svg",
        "/tour?n=%d&from=a1&include=next"};
    static size_t turn;
    return get_text(format(patterns[turn++ % COUNT(patterns)], between(5, 26)));
}

static const char *path(void)
{
    return post_text("/path", path_body());
}

static const char *path_in_a_query(void)
{
    static const char *const patterns[] = {
        "/path?unbounded=true&from=0,0&to=%d,77",
        "/path?n=1000&from=%d,3&to=0,0&blocked=1,2",
        "/path?fen=8/8/3q4/8/8/8/8/N7&from=a1&to=h7&avoid_attacked=true&_=%d",
        "/path?n=100&from=0,0&via=%d,7;50,50;3,80&order=best&moves=0,0;1,2&include=progress",
        "/path?fen=8/8/8/8/1p6/2p5/8/1N6&from=b1&via=c3+b4&order=best&notation=algebraic&_=%d",
        "/path?fen=8/8/3q4/8/8/8/8/N7&from=a1&to=h7&moves=a1+b3&include=attacked,moves,mover&_=%d",
        "/path?unbounded=true&from=0,0&to=3e6,6e6&blocked=1,2;%d,40",
        "/path?rows=5&columns=1e8&piece=zebra&from=0,0&to=0,%de6",
        ("/path?n=100&from=0,0&to=%d,50&leaps=" ONE_WAY_LEAPS),
        "/path?n=200&from=0,0&to=2,4&moves=0,0;1,2;%d,4"};
    const char *pattern = RANDOM_ITEM(patterns);
    return get_text(format(pattern, between(2, 99)));
}

static const char *tour(void)
{
    static const char *const patterns[] = {"/tour?from=a1&to=h1&seed=%d",
                                           "/tour?piece=camel&from=a8&reachable_only=true&seed=%d",
                                           "/tour?n=%d&include=moves",
                                           "/tour?n=%d&piece=king",
                                           "/tour?n=30&blocked=5,5;5,6&seed=%d",
                                           "/tour/count?rows=3&columns=%d&closed=true",
                                           "/tour/count?rows=3&columns=%d&include=by_start",
                                           "/tour/count?rows=4&columns=%d&from=0,0&include=next"};
    const char *pattern = RANDOM_ITEM(patterns);
    if (random_percent(25))
        return get_text(format(pattern, between(3, 12)));
    return post_text("/tour", tour_body());
}

static const char *picture(void)
{
    static const char *const patterns[] = {"/tour?n=%d&format=%s",
                                           "/probability?n=%d&k=30&from=1,1&format=%s",
                                           "/walk?n=%d&from=0,0&to=1,2&k=9&format=%s",
                                           "/path?n=%d&from=0,0&to=2,2&include=distances&format=%s",
                                           "/tour/validate?n=%d&moves=0,0;1,2;2,2&format=%s"};
    const char *pattern = RANDOM_ITEM(patterns), *kind = random_percent(50) ? "svg" : "text";
    return get_text(format(pattern, between(3, 16), kind));
}

static const char *validation(void)
{
    char *body = tour_grid(between(5, 12));
    if (random_percent(50))
        *strchr(body, '2') = '3';
    if (random_percent(50)) { /* pasted */
        *strchr(body, '}') = '\0';
        body = strchr(body, '[');
    }
    return post_text("/tour/validate", body);
}

static const char *validation_with_the_tour(void)
{
    return post_text("/tour/validate?include=tour", tour_grid(between(5, 12)));
}

static const char *several_pasted_tours(void)
{
    static const char *const others[] = {
        "a1 b3 c5", "<table><tr><td>1<td>0<td>0<tr><td>0<td>0<td>2<tr><td>0<td>0<td>0</table>",
        "0 10 20 30 47 62 52 58 48 33 16 1"};
    char *grid = strchr(tour_grid(between(5, 12)), '[');
    *strchr(grid, '}') = '\0';
    return post_text("/tour/validate",
                     format("Mine:\n%s\n\nYours:\n%s\n", grid, RANDOM_ITEM(others)));
}

static const char *form(void)
{
    int n = between(3, 20), k = between(0, 60);
    return post_text("/walk", format("n=%d&k=%d&from=0%%2C0", n, k));
}

static const char *judges_text(void)
{
    int n = between(3, 20), k = between(0, 60);
    return post_text("/probability",
                     format("Input: n = %d, k = %d, from = %s, blocked = []", n, k, square(n)));
}

static const char *pasted_path(void)
{
    return post_text("/path?origin=1&axes=xy&from=1,1",
                     format("Found:\n(%d, 3) <- (3, 2) <- (1, 1)\n", between(1, 8)));
}

static const char *drawn_map(void)
{
    return post_text("/path",
                     format("{\"walls\":\"*\",\"ends\":\"KH\",\"map\":\"K . .\\n%s. * H\"}",
                            repeat(". . .\\n", (size_t)between(0, 30))));
}

/* A multipart body with a printed tour as its file. */
static const char *upload_of_tour(int n)
{
    char *grid = tour_grid(n);
    *strchr(grid, '}') = '\0';
    return format("--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"t\"\r\n\r\n%s\r\n"
                  "--b\r\nContent-Disposition: form-data; name=\"closed\"\r\n\r\ntrue\r\n--b--\r\n",
                  strchr(grid, '['));
}

static const char *upload(void)
{
    return post_text("/tour/validate", upload_of_tour(between(5, 12)));
}

static const char *upload_cut_short(void)
{
    const char *body = upload_of_tour(5);
    return post_text("/tour/validate", format("%.*s", between(30, (int)strlen(body) - 5), body));
}

static const char *chunked(void)
{
    const char *body = path_body();
    int cut = between(1, (int)strlen(body) - 1);
    return format("POST /path HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n"
                  "%x\r\n%.*s\r\n%zx\r\n%s\r\n0\r\n\r\n",
                  cut, cut, body, strlen(body + cut), body + cut);
}

static const char *fenced(void)
{
    return post_text("/path", format("```json\n%s\n```", path_body()));
}

static const char *compressed(void)
{
    return "POST /path HTTP/1.1\r\nHost: test\r\nContent-Encoding: gzip\r\n"
           "Content-Length: 2\r\n\r\n\x1f\x8b";
}

static const char *batch(void)
{
    const char *first = batch_item("/probability", probability_body());
    const char *second = batch_item("/path", path_body());
    return post_text("/batch", format("{\"requests\":[%s,%s,%s,7]}", first, second,
                                      batch_item("/tour", tour_body())));
}

static const char *batch_of_the_other_routes(void)
{
    const char *walk = batch_item("/walk", format("{\"n\":%d,\"from\":[0,0]}", between(3, 20)));
    const char *count = batch_item("/tour/count", format("{\"n\":%d}", between(1, 4)));
    const char *walks = batch_item("/walk/count", format("{\"k\":%d}", between(0, 99)));
    const char *made = batch_item("/tour/puzzle", format("{\"seed\":%d}", between(0, 99)));
    const char *solve = batch_item("/tour/solve", format("{\"n\":%d}", between(1, 8)));
    return post_text("/batch",
                     format("{\"requests\":[%s,%s,%s,%s,%s,%s]}", walk, count, walks, made, solve,
                            batch_item("/tour/validate", tour_grid(between(5, 8)))));
}

/* Each of the server's pages in turn. The metrics change, so visitors check those apart. */
static const char *page(void)
{
    static struct endpoints endpoints;
    static size_t turn;
    if (!endpoints.all)
        EXPECT(endpoints_init(&endpoints), "there is no memory for the list of paths");
    const struct endpoint *next;
    do
        next = &endpoints.all[turn++ % endpoints.count];
    while (next->route || next->kind == ENDPOINT_METRICS || next->kind == ENDPOINT_UNKNOWN);
    return get_text(next->path);
}

static const char *file_of_the_explorer(void)
{
    static const char *const targets[] = {"/web/main.js", "/web/style.css", "/web/icon.svg"};
    return get_text(RANDOM_ITEM(targets));
}

static const char *preflight(void)
{
    return "OPTIONS /path HTTP/1.1\r\nHost: test\r\nOrigin: http://test\r\n"
           "Access-Control-Request-Method: POST\r\n\r\n";
}

static const char *cut_short(void)
{
    const char *body = path_body();
    return post_text("/path", format("%.*s", between(1, (int)strlen(body) - 1), body));
}

static const char *misspelt(void)
{
    char *body = format("%s", probability_body());
    body[between(1, (int)strlen(body) - 1)] = '?';
    return post_text("/probability", body);
}

static const char *past_a_limit(void)
{
    static const char *const patterns[] = {"/tour?n=%d", "/path?from=a1&to=b3&piece=1,%d",
                                           "/walk/count?n=%d&k=1e9",
                                           "/probability?n=%d&from=0,0&k=1e12&piece=zebra"};
    const char *pattern = RANDOM_ITEM(patterns);
    return get_text(format(pattern, between(50000, 90000)));
}

static const char *no_such_route(void)
{
    return get_text(format("/board/%d", between(0, 999)));
}

static const char *wrong_method(void)
{
    return get_text("/batch");
}

static const char *long_answer(void)
{
    return post_text("/path", long_path_question(between(5000, 90000), 0));
}

static const char *long_body(void)
{
    return post_text("/probability", padded(probability_body(), (size_t)between(200, 2000) * KIB));
}

static const char *long_grid(void)
{
    return post_text("/tour/validate", tour_grid(between(150, 300)));
}

static const char *long_upload(void)
{
    return post_text("/tour/validate", upload_of_tour(between(150, 300)));
}

static const char *long_batch(void)
{
    const char *item = batch_item("/tour", tour_body());
    return post_text("/batch", batch_repeating(item, (size_t)between(500, 2000)));
}

static const char *many_keys(void)
{
    return get_text(
        format("/path?from=a1&to=h8%s", repeat("&blocked=d4", (size_t)between(300, 1400))));
}

static const char *hopeless_count(void)
{
    return get_text(
        format("/path?n=20000&from=0,0&to=19999,%d&include=count", between(15000, 19999)));
}

struct kind {
    const char *(*make)(void);
    int status, weight;
    bool in_utf16; /* the body that `make` gives is sent as Windows would save it */
};

static const struct kind usual_kinds[] = {
    {probability, 200, 25},
    {probability_for_a_worker, 200, 2},
    {long_walk, 200, 1},
    {path, 200, 20},
    {path_in_a_query, 200, 8},
    {tour, 200, 8},
    {validation, 200, 8},
    {picture, 200, 2},
    {puzzle, 200, 2},
    {batch, 200, 6},
    {page, 200, 3},
    {preflight, 204, 1},
    {cut_short, 400, 6},
    {misspelt, 400, 6},
    {past_a_limit, 422, 3},
    {no_such_route, 404, 2},
    {wrong_method, 405, 1},
    {many_keys, 200, 1},
    {hopeless_count, 422, 1},
    {judges_text, 200, 2},
    {pasted_path, 200, 2},
    {drawn_map, 200, 1},
    {upload, 200, 2},
    {several_pasted_tours, 200, 2},
    {upload_cut_short, 400, 1},
    {fenced, 400, 1},
    {compressed, 415, 1},
    {validation_with_the_tour, 200, 1},
    {form, 200, 1},
    {chunked, 200, 1},
    {batch_of_the_other_routes, 200, 1},
    {file_of_the_explorer, 200, 1},
    {path, 200, 1, .in_utf16 = true},
    {validation, 200, 1, .in_utf16 = true},
};

static const struct kind huge_kinds[] = {{long_answer, 200, 1},
                                         {long_body, 200, 1},
                                         {long_grid, 200, 1},
                                         {long_batch, 200, 1},
                                         {long_upload, 200, 1}};

static const char *target_of(const char *request)
{
    const char *target = strchr(request, ' ') + 1;
    return format("%.*s", (int)strcspn(target, " "), target);
}

static const char *body_of(const char *request)
{
    return strstr(request, "\r\n\r\n") + strlen("\r\n\r\n");
}

/* The body must be ASCII. */
static struct card card_in_utf16(const char *request)
{
    const char *body = body_of(request);
    size_t body_length = 2 + 2 * strlen(body);
    const char *head = post_head(target_of(request), body_length);
    char *bytes = scratch_take(strlen(head) + body_length + 1);
    for (char *unit = stpcpy(stpcpy(bytes, head), "\xFF\xFE"); *body; unit += 2)
        *unit = *body++;
    return (struct card){bytes, strlen(head) + body_length};
}

static struct card make_card(struct kind kind, int client)
{
    const char *request = kind.make();
    struct card card =
        kind.in_utf16 ? card_in_utf16(request) : (struct card){request, strlen(request)};
    wire_send_bytes(client, card.request, card.length);
    card.reply = wire_reply(client);
    EXPECT(card.reply.status == kind.status, "expected %d for:\n%.500s\nbut got:\n%s%.500s",
           kind.status, card.request, card.reply.head, card.reply.body);
    return card;
}

static void fill(struct card *cards, size_t count, const struct kind *kinds, size_t kind_count)
{
    int client = wire_connect();
    for (size_t made = 0, turn = 0; made < count; turn++) {
        struct kind kind = kinds[turn % kind_count];
        for (int i = 0; i < kind.weight && made < count; i++)
            cards[made++] = make_card(kind, client);
    }
    close(client);
}

static void expect_nothing_left_out(void)
{
    api_init();
    struct checklist list = {0};
    for (const struct card *card = usual; card < usual + COUNT(usual); card++) {
        const char *body = body_of(card->request);
        if (card->reply.status == 200)
            checklist_tick(&list, target_of(card->request), body,
                           card->length - (size_t)(body - card->request));
    }
    EXPECT(*checklist_gaps(&list) == '\0', "no card has:\n%s", checklist_gaps(&list));
    checklist_clear(&list);
}

void deck_make(void)
{
    fill(usual, COUNT(usual), usual_kinds, COUNT(usual_kinds));
    expect_nothing_left_out();
    fill(huge, COUNT(huge), huge_kinds, COUNT(huge_kinds));
}

const struct card *deck_draw(void)
{
    return random_percent(50) ? &usual[between(0, FAVOURITES - 1)] : &RANDOM_ITEM(usual);
}

const struct card *deck_draw_huge(void)
{
    return &RANDOM_ITEM(huge);
}
