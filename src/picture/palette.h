/* The colours of the SVG pictures and of the explorer, which gets them as a style sheet. */
#ifndef PICTURE_PALETTE_H
#define PICTURE_PALETTE_H

#define COLOUR_INK "#1c2430"
#define COLOUR_FAINT_INK "#566070"
#define COLOUR_DARK_SQUARE "#e2e7ee"
#define COLOUR_PALE_BLOCKED "#939dac"
#define COLOUR_ATTACKED "#d9776f"
#define COLOUR_ROUTE "#2458b3"
#define COLOUR_START "#0b7a43"
#define COLOUR_TARGET "#5b21b6"
#define COLOUR_FAULT "#c81e1e"

/* A heat map runs from cream through amber to rust. Each is darker than the last, so they keep
 * their order in grey, and the darkest is still much lighter than a blocked square. */
#define COLOUR_HEAT_0 "#fffae6"
#define COLOUR_HEAT_1 "#fdd078"
#define COLOUR_HEAT_2 "#f38a34"
#define COLOUR_HEAT_3 "#c44412"

/* clang-format off */
#define PALETTE_CSS                                  \
    ":root {\n"                                      \
    "  --ink: " COLOUR_INK ";\n"                     \
    "  --quiet: " COLOUR_FAINT_INK ";\n"             \
    "  --dark-square: " COLOUR_DARK_SQUARE ";\n"     \
    "  --attacked: " COLOUR_ATTACKED ";\n"           \
    "  --route: " COLOUR_ROUTE ";\n"                 \
    "  --start: " COLOUR_START ";\n"                 \
    "  --target: " COLOUR_TARGET ";\n"               \
    "  --fault: " COLOUR_FAULT ";\n"                 \
    "  --heat: " COLOUR_HEAT_0 " " COLOUR_HEAT_1 " " \
                 COLOUR_HEAT_2 " " COLOUR_HEAT_3 ";\n" \
    "}\n"
/* clang-format on */

#endif
