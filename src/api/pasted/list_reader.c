/* Reads a list of squares or of pairs. A first pass finds the lines that are the list, as against
 * a title that mentions a square; a second reads them. */
#include <inttypes.h>
#include <strings.h>

#include "api/json_scan.h"
#include "api/pasted/reader.h"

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

static bool is_ordinal(struct items *items)
{
    bool is_first = !items->line_has_number;
    items->line_has_number = true;
    if (items->layout.shape == SHAPE_SQUARES || (items->layout.numbered_lines && is_first))
        return true;
    return !items->in_group &&
           (items->layout.bracketed || (!items->has_half && lexer_after_ordinal(&items->lexer)));
}

static struct item next_item(struct items *items)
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

struct line {
    struct items body; /* at what follows the caption, if there is one */
    size_t number, squares, words, caption_squares;
    bool has_text, has_prose; /* a word of three letters or more */
    uint64_t wording;         /* a hash of its words */
    knight_square first, last;
};

/* False at the end of the text. */
static bool read_line(struct items *items, struct line *line)
{
    *line = (struct line){.body = *items, .number = items->lexer.line};
    if (items->lexer.at == items->lexer.end)
        return false;
    bool captioned = false;
    for (struct item item; (item = next_item(items)).kind < ITEM_LINE_END;) {
        line->has_text |= item.kind != ITEM_ARROW && item.kind != ITEM_CAPTION_END;
        if (item.kind == ITEM_SQUARE) {
            line->first = line->squares++ + line->caption_squares == 0 ? item.square : line->first;
            line->last = item.square;
        } else if (item.kind == ITEM_WORD) {
            line->words++;
            line->has_prose |= items->lexer.at - item.token.start >= 3;
            line->wording = line->wording * 257 +
                            (uint64_t)(items->lexer.at - item.token.start) * 128 +
                            (uint8_t)*item.token.start;
        } else if (item.kind == ITEM_CAPTION_END && line->words > 0 && !captioned &&
                   line->squares <= 2) {
            captioned = true;
            line->caption_squares = line->squares;
            line->squares = 0;
            items->has_half = false;
            line->body = *items;
        }
    }
    return true;
}

/* The lines of the list are those without prose, with many squares, or worded like a neighbour. */
static void find_span(struct items items, size_t *first, size_t *last)
{
    struct line line, before = {0};
    size_t lines_with_squares = 0;
    *first = *last = 0;
    while (read_line(&items, &line)) {
        if (line.squares == 0)
            continue;
        bool alike = before.squares > 0 && before.wording == line.wording;
        if (alike || !line.has_prose || line.squares > 2) {
            *first = *first ? *first : alike ? before.number : line.number;
            *last = line.number;
        }
        before = line;
        lines_with_squares++;
    }
    if (*first == 0 && lines_with_squares == 1)
        *first = *last = before.number;
}

struct list_builder {
    struct reader *reader;
    struct pasted_list *list;
    int64_t arrow, pending_arrow, last_ordinal, first_ordinal;
    size_t ordinals;

    /* Chained moves, as in a1-b3 b3-a5, name each joint twice. */
    size_t joints, link, first_link, odd_link_line;
};

static bool add_square(struct list_builder *builder, knight_square square, size_t line)
{
    struct pasted_list *list = builder->list;
    if (list->count == 0)
        list->first = list->last = list->least = list->most = square;
    int64_t down = square.row - list->last.row, across = square.column - list->last.column;
    if (imaxabs(down) > INT16_MAX || imaxabs(across) > INT16_MAX ||
        imaxabs(square.row) >= NUMBER_HUGE || imaxabs(square.column) >= NUMBER_HUGE)
        return unreadable(builder->reader, line,
                          "a square lies too far from the one before to be a move");
    if (list->count == JSON_MAX_VALUES)
        return refuse(&builder->reader->call->problem, PROBLEM_TOO_LARGE, "text",
                      "The list holds more than the limit of %d squares.", JSON_MAX_VALUES);
    if (list->count > 0 && builder->pending_arrow != 0) {
        if (builder->arrow == -builder->pending_arrow)
            return unreadable(builder->reader, line, "the arrows point both ways");
        builder->arrow = builder->pending_arrow;
    }
    builder->pending_arrow = 0;
    if (list->count > 0 && down == 0 && across == 0) {
        builder->first_link = builder->joints++ == 0 ? builder->link : builder->first_link;
        if ((builder->link != builder->first_link || builder->link < 2) &&
            builder->odd_link_line == 0)
            builder->odd_link_line = line;
        builder->link = 0;
    }
    builder->link++;
    buffer_add(builder->reader->storage, &(struct step){(int16_t)down, (int16_t)across},
               sizeof(struct step));
    list->count++;
    list->last = square;
    list->least =
        (knight_square){square.row < list->least.row ? square.row : list->least.row,
                        square.column < list->least.column ? square.column : list->least.column};
    list->most =
        (knight_square){square.row > list->most.row ? square.row : list->most.row,
                        square.column > list->most.column ? square.column : list->most.column};
    return true;
}

/* A word could be a mistyped square unless it is plainly prose. */
static bool is_prose(struct excerpt word, bool among_pairs)
{
    static const char *const short_words[] = {"to", "at", "on", "is", "of", "n"};
    for (size_t i = 0; i < sizeof short_words / sizeof *short_words; i++)
        if (strcasecmp(word.text, short_words[i]) == 0)
            return true;
    return !strpbrk(word.text, "0123456789.\xE2") && (among_pairs || strlen(word.text) >= 3);
}

static bool add_line(struct list_builder *builder, struct items items)
{
    struct reader *reader = builder->reader;
    for (struct item item; (item = next_item(&items)).kind < ITEM_LINE_END;) {
        size_t line = items.lexer.line;
        int64_t value = item.token.value;
        if (item.kind == ITEM_SQUARE && !add_square(builder, item.square, line))
            return false;
        if (item.kind == ITEM_WORD &&
            !is_prose(lexer_excerpt(&items.lexer, item.token), !builder->list->algebraic))
            return unreadable(reader, line, "\"%s\" is not a square",
                              lexer_excerpt(&items.lexer, item.token).text);
        if (item.kind == ITEM_STRAY)
            return unreadable(reader, line, "the number %" PRId64 " is not part of a pair", value);
        if (item.kind == ITEM_ORDINAL &&
            (builder->ordinals > 0 ? value <= builder->last_ordinal : builder->list->count > 1))
            return unreadable(
                reader, line,
                "the number %" PRId64 " is neither a square nor the next move's number", value);
        if (item.kind == ITEM_ORDINAL) {
            builder->first_ordinal = builder->ordinals++ == 0 ? value : builder->first_ordinal;
            builder->last_ordinal = value;
        }
        builder->pending_arrow = item.kind == ITEM_ARROW ? value : builder->pending_arrow;
    }
    return true;
}

/* One square written twice is a fault of the tour. More are joints, if they come evenly. */
static bool unchain(struct list_builder *builder, size_t last_line)
{
    struct pasted_list *list = builder->list;
    if (builder->joints == 0 ||
        (builder->joints == 1 && (list->count != 4 || builder->first_link != 2)))
        return true;
    if (builder->odd_link_line > 0 || builder->link > builder->first_link || builder->link < 2)
        return unreadable(
            builder->reader, builder->odd_link_line ? builder->odd_link_line : last_line,
            "the moves seem to be chained, as in a1-b3 b3-a5, but the chain breaks here");
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (list->steps[i].rows != 0 || list->steps[i].columns != 0)
            list->steps[kept++] = list->steps[i];
    list->count = kept;
    return true;
}

/* A square in the title or the footer is a remark, unless the list could go on to it. */
struct remark {
    size_t line;
    knight_square square;
};

static bool check_remark(struct reader *reader, struct remark remark, knight_square end,
                         knight_piece piece)
{
    const struct pasted_list *list = &reader->out->list;
    knight_board plane;
    knight_board_init_unbounded(&plane, piece);
    return remark.line == 0 || knight_square_equals(remark.square, list->first) ||
           knight_square_equals(remark.square, list->last) ||
           !knight_board_is_leap(&plane, remark.square, end) ||
           unreadable(
               reader, remark.line,
               "its square may or may not be a move of the tour; put it in the list, or remove it");
}

bool read_as_list(struct reader *reader, knight_piece piece)
{
    struct pasted_list *list = &reader->out->list;
    struct items items = {.lexer = reader->lexer, .layout = reader->layout};
    struct list_builder builder = {.reader = reader, .list = list};
    struct remark title = {0}, footer = {0};
    size_t first, last;
    list->algebraic = reader->layout.shape == SHAPE_SQUARES;
    find_span(items, &first, &last);
    if (first == 0)
        return unreadable(reader, 1,
                          "squares are mentioned, but no line is plainly a list of them");
    for (struct line line; read_line(&items, &line);) {
        bool in_span = line.number >= first && line.number <= last,
             mentions = line.squares + line.caption_squares > 0;
        if (line.number < first ? mentions : line.number == first && line.caption_squares > 0)
            title = (struct remark){line.number, in_span ? line.first : line.last};
        if (line.number > last && mentions && footer.line == 0)
            footer = (struct remark){line.number, line.first};
        if (in_span && line.number > first &&
            (line.caption_squares > 0 || (line.words > 0 && line.squares == 0)))
            return unreadable(reader, line.number,
                              "text interrupts the list; send one tour at a time");
        if (in_span && !add_line(&builder, line.body))
            return false;
        if (!in_span && line.has_text)
            reader_skip_line(reader, line.number);
    }
    if (!problem_unless_ok(&reader->call->problem, reader->storage->status))
        return false;
    list->steps = (struct step *)(void *)reader->storage->bytes;
    list->backwards = builder.arrow < 0;
    list->first_move = builder.first_ordinal == 1 && builder.ordinals == list->count;
    return unchain(&builder, last) && check_remark(reader, title, list->first, piece) &&
           check_remark(reader, footer, list->last, piece);
}
