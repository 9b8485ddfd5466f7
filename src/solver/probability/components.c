/* This is union-find. Each cell points to an earlier one of its component, and the first to itself.
 */
#include "solver/probability/components.h"

#include "solver/moves.h"

#define WORK_PER_SQUARE 100.0 /* tuned by hand */

/* Also points each cell on the way two links ahead, which keeps later searches short. */
static uint32_t first_of_component(uint32_t *links, size_t cell)
{
    while (links[cell] != cell)
        cell = links[cell] = links[links[cell]];
    return (uint32_t)cell;
}

static void join_neighbours(uint32_t *links, const struct kn_layout *layout, knight_square square)
{
    struct kn_moves moves = kn_moves_from(layout->board, square);
    uint32_t own = first_of_component(links, kn_layout_cell(layout, square));
    for (int i = 0; i < moves.count; i++) {
        if (!kn_window_contains(layout->window, moves.to[i]))
            continue;
        uint32_t other = first_of_component(links, kn_layout_cell(layout, moves.to[i]));
        uint32_t first = own < other ? own : other;
        links[own] = links[other] = first;
        own = first;
    }
}

/* Replaces each link by a number, and returns how many there are. A link points backwards, so the
 * cell that it points to has its number already. */
static size_t number_components(uint32_t *links, const struct kn_layout *layout)
{
    uint32_t count = 0;
    for (size_t cell = 0; cell < layout->cell_count; cell++)
        if (kn_layout_is_live(layout, cell))
            links[cell] = links[cell] == cell ? count++ : links[links[cell]];
    return count;
}

knight_status kn_components_find(struct kn_components *out, const struct kn_layout *layout,
                                 knight_area *area, struct kn_pacer *pacer)
{
    *out = KN_ONE_COMPONENT;
    if (kn_layout_is_unblocked_knight(layout))
        return KNIGHT_OK;
    knight_status status = KNIGHT_OK;
    uint32_t *links = kn_take_zeroed(area, layout->cell_count, sizeof *links, &status);
    if (!links)
        return status;
    for (size_t cell = 0; cell < layout->cell_count; cell++)
        links[cell] = (uint32_t)cell;
    size_t square_count = (size_t)(layout->window.rows * layout->window.columns);
    for (size_t i = 0; i < square_count; i++) {
        knight_square square = kn_window_square(layout->window, i);
        if (knight_board_is_open(layout->board, square))
            join_neighbours(links, layout, square);
        if (kn_pacer_should_stop(pacer, WORK_PER_SQUARE))
            return KNIGHT_STOPPED;
    }
    *out = (struct kn_components){.count = number_components(links, layout), .of_cell = links};
    return KNIGHT_OK;
}

knight_cost kn_components_cost(const struct kn_layout *layout)
{
    if (kn_layout_is_unblocked_knight(layout))
        return (knight_cost){0};
    double cells = kn_layout_step_cost(layout).bytes / sizeof(double);
    return (knight_cost){WORK_PER_SQUARE * kn_window_area(layout->window),
                         sizeof(uint32_t) * cells};
}
