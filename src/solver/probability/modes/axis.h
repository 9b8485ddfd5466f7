/* One axis of an empty board, as a short list of modes.
 *
 * Any values along an axis of n squares are a sum of n sine waves, its modes. Mode number m is
 * sin((x + 1) * angle) on square x, with the angle pi * m / (n + 1). The mean of a mode's two
 * neighbours h squares away is the mode itself times cos(h * angle), but for an effect of the edge
 * that inverse.h deals with.
 *
 * The slow modes, with small angles, carry the answer and are all kept. A fast mode matters only
 * near the edges, and behaves almost as the next one does. So the fast modes are taken in panels,
 * each about twice as long as the last, and a Gauss rule (rule.h) stands a few in for each panel.
 * That leaves a number of modes that grows only with the logarithm of n. */
#ifndef SOLVER_PROBABILITY_MODES_AXIS_H
#define SOLVER_PROBABILITY_MODES_AXIS_H

#include "solver/pacer.h"

/* How many modes to keep. Larger numbers are more accurate. */
struct kn_mesh {
    double log_decay; /* a mode is slow if more than e^-log_decay of it outlasts the moves */
    int nodes;        /* for a panel of the fastest modes; slower panels get fewer */
};

/* The values on the squares before the first move: all 1, or 1, -1, 1, -1 and so on. */
enum kn_pattern { KN_ONES, KN_ALTERNATING };

struct kn_axis_plan {
    int64_t length; /* in squares */
    int64_t start;  /* the piece's square */
    int64_t moves;
    enum kn_pattern pattern;
    struct kn_mesh mesh;
};

/* Each array has a number for each mode, and is padded with zeros to whole blocks. */
struct kn_axis {
    size_t count;

    /* 1 - cos(angle) and 1 - cos(2 * angle): what a step of one or two squares takes from the mode.
     * The cosines themselves would be too near to 1 to hold that accurately. */
    double *loss_1, *loss_2;

    double *at_edge;  /* the mode's value on an end square, times sqrt(2) for the two ends */
    double *at_start; /* its value on the piece's square */
    double *initial;  /* how much of it the pattern holds */
};

/* The number of modes that the plan keeps. It allocates nothing. */
size_t kn_axis_count(const struct kn_axis_plan *plan);

/* The arrays live in the area. NO_MEMORY or STOPPED. */
knight_status kn_axis_build(struct kn_axis *axis, const struct kn_axis_plan *plan,
                            knight_area *area, struct kn_pacer *pacer);

/* The cost of building an axis with that many modes. */
knight_cost kn_axis_cost(size_t count);

#endif
