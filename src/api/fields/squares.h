/* Every spelling of a square: [2, 3], {"row": 2, "column": 3}, "2,3" and "d6". */
#ifndef API_FIELDS_SQUARES_H
#define API_FIELDS_SQUARES_H

#include "api/fields/field_set.h"

enum { ALGEBRAIC_MAX_COLUMNS = 26 };

struct square_slot {
    bool given;
    knight_square value;
};

/* How a sender writes squares, so that messages can answer in kind. */
enum notation { NOTATION_PAIRS, NOTATION_PAIRS_FROM_1, NOTATION_ALGEBRAIC };

struct squares_slot {
    bool given;
    enum notation notation;
    size_t count;
    knight_square *squares;
};

extern const struct field_type FIELD_SQUARE;  /* struct square_slot; must be on the board */
extern const struct field_type FIELD_SQUARES; /* struct squares_slot; all on the board */
extern const struct field_type FIELD_MOVES;   /* struct squares_slot; anywhere, to be judged */

/* Two whole numbers written as [2, 3] or "2,3". */
bool pair_read(knight_square *out, const cJSON *value);

/* Refuses names such as d6 on a board of that many columns; 0 stands for the plane. */
bool square_check_algebraic(struct call *call, const char *field, int64_t columns);

bool squares_check_not_empty(struct call *call, const char *field, const struct squares_slot *list);

/* Refuses a start that is blocked. */
bool square_check_open(struct call *call, const char *field, knight_square square);

/* Refuses a square that is off the call's board. */
bool square_check_on_board(struct call *call, const char *field, knight_square square);

struct square_name {
    char text[104];
};

struct square_name square_name(const knight_board *board, knight_square square,
                               enum notation notation);

#endif
