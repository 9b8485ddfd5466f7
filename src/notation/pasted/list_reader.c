/* Reads a list of squares or of pairs. A first pass finds the lines that are the list, as against
 * a title that mentions a square; a second reads them. */
#include "notation/pasted/list_reader.h"

#include <inttypes.h>
#include <strings.h>

#include "base/number_read.h"
#include "notation/pasted/items.h"
#include "notation/square.h"

struct line {
    struct items body; /* at what follows the caption, if there is one */
    size_t number, squares, words, caption_squares;
    bool has_text, has_prose; /* a word of three letters or more */
    uint64_t wording;         /* a hash of its words */
    knight_square first, last;
    bool has_stray; /* a number that is not part of a pair */
    int64_t stray;
};

/* False at the end of the text. */
static bool read_line(struct items *items, struct line *line)
{
    *line = (struct line){.body = *items, .number = items->lexer.line};
    if (items->lexer.at == items->lexer.end)
        return false;
    bool captioned = false;
    for (struct item item; (item = items_next(items)).kind < ITEM_LINE_END;) {
        line->has_text |= item.kind != ITEM_ARROW && item.kind != ITEM_CAPTION_END;
        if (item.kind == ITEM_SQUARE) {
            line->first = line->squares++ + line->caption_squares == 0 ? item.square : line->first;
            line->last = item.square;
        } else if (item.kind == ITEM_STRAY) {
            line->has_stray = true;
            line->stray = item.token.value;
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

struct span {
    size_t first, last, squares;
};

static void extend(struct span *span, const struct line *line)
{
    span->first = span->first ? span->first : line->number;
    span->squares += span->last == line->number ? 0 : line->squares;
    span->last = line->number;
}

/* The list's lines are plain (without prose, or with many squares), or else worded alike, as in
 * "then to b3". Where there are both, the kind with fewer squares is remarks. */
static struct span find_span(struct items items)
{
    struct span plain = {0}, worded = {0}, any = {0};
    struct line line, before = {0};
    while (read_line(&items, &line)) {
        if (line.squares == 0)
            continue;
        if (!line.has_prose || line.squares > 2) {
            extend(&plain, &line);
        } else if (before.squares > 0 && before.wording == line.wording) {
            extend(&worded, &before);
            extend(&worded, &line);
        }
        extend(&any, &line);
        before = line;
    }
    if (any.first == any.last)
        return any;
    if (plain.squares > worded.squares)
        return plain;
    if (plain.squares > 0) { /* a plain line among worded ones is still a move */
        worded.first = plain.first < worded.first ? plain.first : worded.first;
        worded.last = plain.last > worded.last ? plain.last : worded.last;
    }
    return worded;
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
        list->first = list->last = list->min = list->max = square;
    int64_t down = square.row - list->last.row, across = square.column - list->last.column;
    if (imaxabs(down) > INT16_MAX || imaxabs(across) > INT16_MAX ||
        imaxabs(square.row) >= NUMBER_HUGE || imaxabs(square.column) >= NUMBER_HUGE)
        return unreadable(builder->reader, line,
                          "a square lies too far from the one before to be a move");
    if (list->count == MAX_SQUARES_IN_LIST)
        return notation_fail(builder->reader->error, KNIGHT_TOO_LARGE,
                             "The list holds more than the limit of %d squares.",
                             MAX_SQUARES_IN_LIST);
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
    list->min =
        (knight_square){square.row < list->min.row ? square.row : list->min.row,
                        square.column < list->min.column ? square.column : list->min.column};
    list->max =
        (knight_square){square.row > list->max.row ? square.row : list->max.row,
                        square.column > list->max.column ? square.column : list->max.column};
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
    for (struct item item; (item = items_next(&items)).kind < ITEM_LINE_END;) {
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
                         const knight_board *plane)
{
    const struct pasted_list *list = &reader->out->list;
    return remark.line == 0 || knight_square_equals(remark.square, list->first) ||
           knight_square_equals(remark.square, list->last) ||
           !knight_board_is_leap(plane, remark.square, end) ||
           unreadable(
               reader, remark.line,
               "its square may or may not be a move of the tour; put it in the list, or remove it");
}

/* A lone number next to the list is a size or a count, unless it could be half of a pair. */
static bool check_neighbour(struct reader *reader, const struct line *line)
{
    const struct pasted_list *list = &reader->out->list;
    int64_t most = list->max.row > list->max.column ? list->max.row : list->max.column;
    bool may_count_from_1 = list->min.row > 0 && list->min.column > 0;
    return !line->has_stray || line->has_prose || line->stray + may_count_from_1 > most ||
           unreadable(reader, line->number, "the number %" PRId64 " is not part of a pair",
                      line->stray);
}

/* A pair too many for the board, at the top, may be the board's size or the headings 0 and 1. */
static bool check_first_pair(struct reader *reader, size_t line, const knight_board *plane)
{
    const struct pasted_list *list = &reader->out->list;
    knight_square first = list->first, most = list->max;
    if (list->algebraic || reader->layout.bracketed || list->count < 10 ||
        knight_square_equals(first, list->last) || list->min.row < 0 || list->min.column < 0 ||
        most.row > INT32_MAX || most.column > INT32_MAX)
        return true;
    int64_t others = (int64_t)list->count - 1;
    bool is_size =
        knight_square_equals(first, most) && first.row * first.column == others &&
        !knight_board_is_leap(plane, (knight_square){0, 0},
                              (knight_square){list->steps[1].rows, list->steps[1].columns});
    bool is_heading =
        first.row == 0 && first.column == 1 && (most.row + 1) * (most.column + 1) == others;
    return !(is_size || is_heading) ||
           unreadable(reader, line,
                      "the first pair may be a square, or may be a heading or the board's size; "
                      "remove it if it is not a square");
}

bool read_as_list(struct reader *reader, knight_piece piece)
{
    struct pasted_list *list = &reader->out->list;
    struct items items = {.lexer = reader->lexer, .layout = reader->layout};
    struct list_builder builder = {.reader = reader, .list = list};
    struct remark title = {0}, footer = {0};
    struct line above = {0}, below = {0};
    list->algebraic = reader->layout.shape == SHAPE_SQUARES;
    struct span span = find_span(items);
    size_t first = span.first, last = span.last;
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
        if (line.number + 1 == first || line.number == last + 1)
            *(line.number < first ? &above : &below) = line;
        if (!in_span && line.has_text)
            reader_skip_line(reader, line.number);
    }
    if (!notation_check_status(reader->error, reader->storage->status))
        return false;
    list->steps = (struct step *)(void *)reader->storage->bytes;
    list->backwards = builder.arrow < 0;
    list->first_move = builder.first_ordinal == 1 && builder.ordinals == list->count;
    knight_board plane;
    knight_board_init_unbounded(&plane, piece);
    return unchain(&builder, last) && check_first_pair(reader, first, &plane) &&
           check_neighbour(reader, &above) && check_neighbour(reader, &below) &&
           check_remark(reader, title, list->first, &plane) &&
           check_remark(reader, footer, list->last, &plane);
}
