/* What /path has found, for its writers to print. */
#ifndef API_ROUTES_PATH_RESULT_H
#define API_ROUTES_PATH_RESULT_H

#include "api/routes/path/path_list.h"
#include "notation/square.h"

/* The verdict on the sender's own path. */
struct path_check {
    knight_violation violation;
    bool is_shortest;
    enum notation notation; /* in which the sender wrote it */
};

/* Each part is there only if the question asked for it. */
struct path_result {
    const knight_board *board;

    bool has_path; /* there was a "to", whether or not it can be reached */
    knight_path path;

    const char *count; /* of the shortest paths, in decimal; or null */

    bool has_paths;
    struct path_list paths;

    int32_t *distances; /* one for each square; or null */

    bool has_check;
    struct path_check check;

    knight_area memory; /* holds the count and the distances */
};

#endif
