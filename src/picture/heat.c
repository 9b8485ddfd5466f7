#include "picture/heat.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct short_text heat_label(const struct heat *heat, double value)
{
    if (heat->is_chance)
        return chance_on_map(&heat->style, value);
    struct short_text out;
    snprintf(out.text, sizeof out.text, "%d", (int)value);
    return out;
}

struct short_text heat_label_with_unit(const struct heat *heat, double value)
{
    struct short_text number = heat_label(heat, value);
    bool needs_unit = heat->is_chance && (heat->style.is_percent || !isinf(value));
    return needs_unit ? text_with_unit(number, chance_unit(&heat->style)) : number;
}

bool heat_is_flat(const struct heat *heat)
{
    return strcmp(heat_label(heat, heat->low).text, heat_label(heat, heat->high).text) == 0;
}

/* With no values at all, both ends are minus infinity. */
static void find_range(struct scene *scene)
{
    double low = INFINITY, high = -INFINITY;
    for (int64_t row = 0; row < scene->view.rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < scene->view.columns; column++) {
            double value = scene_row(scene, row)[column].value;
            if (value < low)
                low = value;
            if (value > high)
                high = value;
        }
    }
    scene->heat.low = fmin(low, high);
    scene->heat.high = high;
}

static double in_units(const struct heat *heat, double value)
{
    return heat->is_chance ? chance_in_units(&heat->style, value) : value;
}

/* A logarithmic scale cannot reach down to a chance of 0. Such squares get a mark and the lightest
 * shade, and the scale begins at one that is plainly darker. */
static void mark_impossible_squares(struct scene *scene)
{
    for (int64_t row = 0; row < scene->view.rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < scene->view.columns; column++) {
            struct cell *cell = &scene_row(scene, row)[column];
            if (!isinf(cell->value))
                continue;
            cell->value = NAN;
            cell->shade = LIGHTEST_SHADE;
            scene_mark(scene, knight_square_add(scene->view.corner, (knight_square){row, column}),
                       MARK_IMPOSSIBLE);
            scene->heat.first_shade = DARKEST_SHADE / 4;
        }
    }
}

static void shade_cells(struct scene *scene)
{
    if (scene->status != KNIGHT_OK) /* the range is then not known */
        return;
    const struct heat *heat = &scene->heat;
    bool is_flat = heat_is_flat(heat);
    double low = in_units(heat, heat->low), range = in_units(heat, heat->high) - low;
    for (int64_t row = 0; row < scene->view.rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < scene->view.columns; column++) {
            struct cell *cell = &scene_row(scene, row)[column];
            if (isnan(cell->value))
                continue;
            double share = is_flat ? 0 : (in_units(heat, cell->value) - low) / range;
            cell->shade =
                (uint8_t)(heat->first_shade + lround(share * (DARKEST_SHADE - heat->first_shade)));
        }
    }
}

void heat_show_moves(struct scene *scene, const char *title)
{
    scene->heat = (struct heat){.title = title, .first_shade = LIGHTEST_SHADE};
    find_range(scene);
    shade_cells(scene);
}

void heat_show_chances(struct scene *scene, const char *title, bool is_logarithmic)
{
    scene->heat = (struct heat){.title = title, .is_chance = true, .first_shade = LIGHTEST_SHADE};
    if (is_logarithmic)
        mark_impossible_squares(scene);
    find_range(scene);
    scene->heat.style = chance_choose_style(scene->heat.high, is_logarithmic);
    shade_cells(scene);
}
