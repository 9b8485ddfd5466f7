#include "notation/pasted/items.h"

static bool is_ordinal(struct items *items)
{
    bool is_first = !items->line_has_number;
    items->line_has_number = true;
    if (items->layout.shape == SHAPE_SQUARES || (items->layout.numbered_lines && is_first))
        return true;
    return !items->in_group &&
           (items->layout.bracketed || (!items->has_half && lexer_after_ordinal(&items->lexer)));
}

struct item items_next(struct items *items)
{
    for (;;) {
        struct token token = lexer_next(&items->lexer);
        struct item item = {.kind = ITEM_STRAY, .token = token};
        bool breaks_pair = token.kind == TOKEN_OPEN || token.kind == TOKEN_CLOSE ||
                           token.kind == TOKEN_END || token.kind == TOKEN_ARROW ||
                           (token.kind == TOKEN_NEWLINE && !items->in_group);
        if (breaks_pair && items->has_half) {
            items->lexer.at = token.start;
            items->lexer.line -= token.kind == TOKEN_NEWLINE;
            items->has_half = false;
            item.token =
                (struct token){.kind = TOKEN_NUMBER, .value = items->half, .start = token.start};
            return item;
        }
        switch (token.kind) {
        case TOKEN_NUMBER:
            if (is_ordinal(items))
                return (struct item){.kind = ITEM_ORDINAL, .token = token};
            if (items->layout.bracketed && ++items->in_this_group > 2)
                return item;
            items->has_half = !items->has_half;
            if (!items->has_half && items->layout.columns_first)
                return (struct item){ITEM_SQUARE, {token.value, items->half}, token};
            if (!items->has_half)
                return (struct item){ITEM_SQUARE, {items->half, token.value}, token};
            items->half = token.value;
            break;
        case TOKEN_SQUARE:
            return (struct item){items->layout.shape == SHAPE_SQUARES ? ITEM_SQUARE : ITEM_WORD,
                                 {token.value, token.column},
                                 token};
        case TOKEN_WORD:
            return (struct item){.kind = ITEM_WORD, .token = token};
        case TOKEN_ARROW:
            return (struct item){.kind = ITEM_ARROW, .token = token};
        case TOKEN_COLON:
            if (!items->in_group)
                return (struct item){.kind = ITEM_CAPTION_END, .token = token};
            break;
        case TOKEN_OPEN:
        case TOKEN_CLOSE:
            items->in_group = token.kind == TOKEN_OPEN && items->layout.shape == SHAPE_PAIRS &&
                              items->layout.bracketed;
            items->in_this_group = 0;
            break;
        case TOKEN_NEWLINE:
        case TOKEN_END:
            items->line_has_number = false;
            if (token.kind == TOKEN_END || !items->in_group || items->in_this_group > 2)
                return (struct item){.kind = token.kind == TOKEN_END ? ITEM_END : ITEM_LINE_END,
                                     .token = token};
            break;
        default:
            break;
        }
    }
}
