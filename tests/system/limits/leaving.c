/* Big jobs stop soon after their client leaves, at whatever stage they are. */
#include <math.h>
#include <stdio.h>

#include "system/limits/trial.h"

/* In seconds of CPU. The aim is 0.05; the rest is room for a machine that is slow to give memory.
 */
static const double longest_stop = 1;

static bool is_idle(void)
{
    return metric("knightd_jobs_running") == 0 && metric("knightd_memory_bytes") == 0;
}

/* The CPU time that the server uses after the client has left; negative if it answered first. */
static double cost_of_leaving(const char *route, const char *body, int after_ms)
{
    int client = wire_post(route, body);
    EVENTUALLY(wire_has_news(client) || metric("knightd_jobs_running") == 1, "no job starts");
    sleep_ms(after_ms);
    bool was_answered = wire_has_news(client);
    double cpu_before = usage_cpu_seconds();
    close(client);
    EVENTUALLY(is_idle(), "the job does not stop");
    return was_answered ? -1 : usage_cpu_seconds() - cpu_before;
}

static void leave(const char *job, const char *route, const char *body)
{
    double worst = -1, cost = 0;
    for (int after_ms = 0; after_ms < 1000 && cost >= 0; after_ms += 10 + after_ms / 3) {
        cost = cost_of_leaving(route, body, after_ms);
        worst = fmax(worst, cost);
    }
    if (worst < 0)
        printf("answered before the client could leave: %s\n", job);
    else
        printf("stopped within %3.0f ms of CPU: %s\n", 1000 * worst, job);
    fflush(stdout);
    EXPECT(worst < longest_stop, "%s ran on for %.2f s", job, worst);
}

LIMIT_TEST(while_a_body_is_read)
{
    const char *grid = tour_grid(2000);
    leave("a 2000x2000 grid in JSON", "/tour/validate", grid);
    leave("a 2000x2000 grid, pasted", "/tour/validate",
          format("%.*s", (int)strcspn(strchr(grid, '['), "}"), strchr(grid, '[')));
    leave(
        "a million blocked squares", "/path",
        format("{\"n\":1000000,\"from\":[0,0],\"to\":[2000,2000],\"blocked\":%s}", lattice(1000)));
}

LIMIT_TEST(during_a_search)
{
    const char *maze = "{\"from\":[0,0],\"to\":[4095,4095],\"piece\":\"%s\",\"map\":%s}";
    leave("a knight on a 4096x4096 map", "/path", format(maze, "knight", winding_map(4096)));
    leave("a wazir on a 4096x4096 map", "/path", format(maze, "wazir", winding_map(4096)));
    leave("a count of paths", "/path", "n=4000&from=0,0&to=3999,1000&include=count");
    leave("a knight's tour around holes", "/tour", "n=2000&blocked=5,5;5,6");
    leave("a giraffe's tour", "/tour", "n=1000&piece=giraffe");
}

LIMIT_TEST(during_arithmetic)
{
    leave("a long walk", "/probability", "n=2000&from=0,0&k=1e12");
    leave("an exact fraction", "/probability", "n=8&from=0,0&k=30000&include=exact");
    leave("a batch", "/batch", endless_batch());
}

LIMIT_TEST(while_a_matrix_is_made)
{
    leave("two matrices of chances", "/probability",
          "n=2000&from=999,999&k=300&include=by_start,distribution");
    leave("a matrix of distances", "/path", "n=2000&from=0,0&piece=zebra&include=distances");
    leave("a tour and its moves", "/tour", "n=2000&include=moves");
}
