/* Advice on what to send instead. A message gives it in terms of requests, which mean nothing to
 * the user of a page. So it also travels as codes, which a page can put in its own words. */
#ifndef NOTATION_ADVICE_H
#define NOTATION_ADVICE_H

#include <stddef.h>

/* One list gives each cure its enum, its code and its sentence. */
#define CURES(X)                                                                                 \
    X(LINE_ENDS, "keep_line_ends", "curl -d @file strips line ends; use --data-binary @file.")   \
    X(JSON_GRID, "json_grid", "Or send the grid as JSON.")                                       \
    X(READ_AS, "read_as",                                                                        \
      "If this is one run of numbers, give its size, and send read_as=grid or read_as=indexes.") \
    X(INDEXES, "read_as_indexes", "If they are square indexes, send read_as=indexes.")           \
    X(AXES, "axes", "Send axes=xy if the column comes first, or axes=rc if the row does.")       \
    X(XY, "axes_xy", "If a pair's first number is its column, send axes=xy.")                    \
    X(ORIGIN, "origin", "If you count from 1, send origin=1.")                                   \
    X(NAME_HOLES, "name_holes", "Name the holes in blocked.")                                    \
    X(ENDS, "from_and_to", "If that is the whole path, send \"from\" and \"to\".")               \
    X(HOLES, "empty_is_hole",                                                                    \
      "If the empty cells are not part of the board, send empty_is_hole: true.")                 \
    X(BLOCKED, "blocked", "If they are not part of the board, name them in blocked or map.")     \
    X(NOT_CLASSIC, "not_classic", "Send classic: false to accept it.")                           \
    X(SOLVE, "solve", "If these are a puzzle's clues, send them to /tour/solve.")                \
    X(REACHABLE, "reachable_only",                                                               \
      "To tour only the squares that it can reach, send reachable_only=true with a start in "    \
      "from.")                                                                                   \
    X(CLOSED, "closed", "For a round trip, send closed=true and leave out to.")

enum cure {
#define AS_ENUM(name, code, sentence) CURE_##name,
    CURES(AS_ENUM)
#undef AS_ENUM
        CURE_COUNT
};

/* What a message ends in. All zeros is no advice. */
struct advice {
    unsigned cures;      /* a bit for each */
    size_t cause_length; /* of the message before the first */
};

/* Appends the cure's sentence to a message that has room for `size` bytes, and notes it. */
void advice_add(struct advice *advice, char *message, size_t size, enum cure cure);

const char *cure_code(enum cure cure);

#endif
