/* A lower bound on the size of a count of shortest paths, so that a hopeless one need not start. */
#ifndef SOLVER_PATH_COUNT_SIZE_H
#define SOLVER_PATH_COUNT_SIZE_H

#include "solver/path/query.h"

/* A layer is the squares of shortest paths that lie at one distance from the start. */
struct kn_count_size {
    double squares; /* in all the layers */
    double bits;    /* the sum, over those squares, of the length of their layer's largest count */
};

/* No more than the true size, and near it where the paths cover much ground. It is zero where
 * distances need a search, and on a very narrow board. `distance` is the query's. O(1). */
struct kn_count_size kn_min_count_size(struct kn_path_query query, int64_t distance);

#endif
