/* Which live cells of a layout the piece can travel between. */
#ifndef SOLVER_PROBABILITY_COMPONENTS_H
#define SOLVER_PROBABILITY_COMPONENTS_H

#include "solver/pacer.h"
#include "solver/probability/layout.h"

struct kn_components {
    size_t count;
    const uint32_t *of_cell; /* a number below `count` for each live cell; null if all have 0 */
};

/* For a layout that was built from a start. */
#define KN_ONE_COMPONENT ((struct kn_components){.count = 1})

static inline size_t kn_component_of(struct kn_components components, size_t cell)
{
    return components.of_cell ? components.of_cell[cell] : 0;
}

/* The layout must be built with every open square live. The numbers live in the area. NO_MEMORY or
 * STOPPED. */
knight_status kn_components_find(struct kn_components *out, const struct kn_layout *layout,
                                 knight_area *area, struct kn_pacer *pacer);
knight_cost kn_components_cost(const struct kn_layout *layout);

#endif
