#include "picture/heat.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct chance_text heat_label(const struct heat *heat, double value)
{
    if (heat->is_chance)
        return chance_on_map(&heat->style, value);
    struct chance_text out;
    snprintf(out.text, sizeof out.text, "%d", (int)value);
    return out;
}

struct chance_text heat_label_with_unit(const struct heat *heat, double value)
{
    struct chance_text number = heat_label(heat, value), out;
    bool needs_unit = heat->is_chance && (heat->style.is_percent || !isinf(value));
    snprintf(out.text, sizeof out.text, "%.30s%.40s", number.text,
             needs_unit ? chance_unit(&heat->style).text : "");
    return out;
}

bool heat_is_flat(const struct heat *heat)
{
    return strcmp(heat_label(heat, heat->low).text, heat_label(heat, heat->high).text) == 0;
}

/* A logarithmic scale cannot reach down to a chance of 0, so there `low` leaves those out. */
static void find_range(struct scene *scene, bool is_logarithmic)
{
    double low = INFINITY, high = -INFINITY;
    for (int64_t row = 0; row < scene->view.rows && may_build_row(scene, row); row++) {
        for (int64_t column = 0; column < scene->view.columns; column++) {
            double value = scene_row(scene, row)[column].value;
            if (value < low && !(is_logarithmic && isinf(value)))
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
            double share = is_flat ? 0 : fmax(0, (in_units(heat, cell->value) - low) / range);
            cell->shade = (uint8_t)(1 + lround(share * (DARKEST_SHADE - 1)));
        }
    }
}

void heat_show_moves(struct scene *scene, const char *title)
{
    scene->heat = (struct heat){.title = title};
    find_range(scene, false);
    shade_cells(scene);
}

void heat_show_chances(struct scene *scene, const char *title, double answer, bool is_logarithmic)
{
    scene->heat = (struct heat){.title = title, .is_chance = true};
    find_range(scene, is_logarithmic);
    scene->heat.style = chance_choose_style(answer, scene->heat.high, is_logarithmic);
    shade_cells(scene);
}
