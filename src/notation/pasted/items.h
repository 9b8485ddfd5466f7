/* Joins tokens into the items of a list: squares or pairs, and what stands between them. */
#ifndef NOTATION_PASTED_ITEMS_H
#define NOTATION_PASTED_ITEMS_H

#include "knight/board.h"
#include "notation/pasted/layout.h"

enum item_kind {
    ITEM_SQUARE,
    ITEM_ORDINAL,
    ITEM_WORD,
    ITEM_ARROW,
    ITEM_CAPTION_END,
    ITEM_STRAY,
    ITEM_LINE_END,
    ITEM_END
};

struct item {
    enum item_kind kind;
    knight_square square;
    struct token token;
};

struct items {
    struct lexer lexer;
    struct layout layout;
    bool in_group, line_has_number, has_half;
    size_t in_this_group;
    int64_t half; /* of a pair */
};

struct item items_next(struct items *items);

#endif
