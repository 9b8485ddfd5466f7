/* A heat map shades each square by its value: a chance, or a number of moves. */
#ifndef PICTURE_HEAT_H
#define PICTURE_HEAT_H

#include "picture/scene.h"

/* A cell's shade is 0 if it is not on the map. */
enum { LIGHTEST_SHADE = 1, DARKEST_SHADE = 24 };

/* Call one of these once the cells have their values. The title must outlive the scene. */
void heat_show_moves(struct scene *scene, const char *title);
void heat_show_chances(struct scene *scene, const char *title, bool is_logarithmic);

/* A value as a square shows it. */
struct short_text heat_label(const struct heat *heat, double value);

/* A value as the legend shows it, with its unit. */
struct short_text heat_label_with_unit(const struct heat *heat, double value);

/* Whether the values are all alike, as far as their labels show. They then have one shade. */
bool heat_is_flat(const struct heat *heat);

#endif
