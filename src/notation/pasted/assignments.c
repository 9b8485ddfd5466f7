/* Holds the tours to what the text assigns, as in "n = 5, closed = true, grid = ...", unless the
 * request gives that too. A demand is applied. Another piece or holes are refused, so that a text
 * cannot make its own task easier, and so is a size that a tour does not have. */
#include "base/number_read.h"
#include "notation/pasted/lexer.h"

struct assignment {
    struct token name, value;
    const char *sign;
};

/* A size holds until it is assigned again. Judges call the sides m and n, in either order. */
struct sizes {
    int64_t n, m, rows, columns; /* 0 until they are assigned */
    struct assignment last;
};

static struct assignment assignment_at(struct reader *reader, const char *sign)
{
    const char *end = sign, *start;
    while (end > reader->text && strchr(" \t\"'*`", end[-1]))
        end--;
    for (start = end; start > reader->text; start--)
        if (!text_is_letter(start[-1]) && start[-1] != '_' && (unsigned char)start[-1] < 0x80)
            break;
    struct lexer lexer = lexer_at(reader, text_skip_spaces(sign + 1));
    return (struct assignment){{.start = start, .end = end}, lexer_next(&lexer), sign};
}

static bool refuse_assignment(struct reader *reader, struct assignment assignment,
                              const char *cause)
{
    size_t length = assignment.value.kind == TOKEN_OPEN
                        ? SIZE_MAX
                        : (size_t)(assignment.value.end - assignment.name.start);
    reader->tours.length = 0; /* no verdict could be trusted */
    return unreadable_text(reader, 1 + count_line_ends(reader->text, assignment.sign),
                           assignment.name.start, length, cause);
}

/* "closed: 1" may as well be a count of tours. */
static struct optional_bool flag_of(struct assignment assignment)
{
    const struct token *value = &assignment.value;
    return (struct optional_bool){token_is_one_of(value, "true yes false no") ||
                                      (*assignment.sign == '=' && token_is_one_of(value, "0 1")),
                                  token_is_one_of(value, "true yes 1")};
}

/* Among several tours, a demand that does not come before them all may be meant for just one. */
static bool apply_demand(struct reader *reader, struct assignment assignment, const char *name,
                         struct optional_bool sent, struct optional_bool *demand)
{
    struct optional_bool flag = flag_of(assignment);
    if (sent.given || !flag.given || !token_is_one_of(&assignment.name, name))
        return true;
    bool is_late =
        count_tours(reader) > 1 && assignment.sign > reader->text + first_tour(reader)->start;
    if (flag.value != demand->value && (demand->given || is_late))
        return refuse_assignment(
            reader, assignment,
            "may not hold for every tour here; remove it, or set it outside the text");
    *demand = flag;
    return true;
}

static bool is_knight(const struct reader *reader, const struct token *value)
{
    struct written_square leap;
    return token_is_one_of(value, "knight") ||
           (square_read(value->start, &leap) && !leap.is_name &&
            is_leap(reader, (knight_square){0, 0}, leap.square));
}

static bool check_rules(struct reader *reader, struct assignment assignment)
{
    const struct pasted_options *options = reader->options;
    struct optional_bool flag = flag_of(assignment);
    bool is_other_piece = token_is_one_of(&assignment.name, "piece") && !options->gives_piece &&
                          !is_knight(reader, &assignment.value);
    bool makes_holes = token_is_one_of(&assignment.name, "empty_is_hole") &&
                       !options->empty_is_hole.given && flag.given && flag.value;
    return (!is_other_piece && !makes_holes) ||
           refuse_assignment(
               reader, assignment,
               "changes what counts as a tour; remove it, or set it outside the text");
}

/* A list of leaps looks like one of squares, so it is refused whatever the request gives. But
 * "leaps: 63" only counts the moves. */
static bool check_assigns_no_leaps(struct reader *reader, struct assignment assignment)
{
    struct written_square first;
    bool has_pairs = token_is_one_of(&assignment.name, "leaps") &&
                     (assignment.value.kind == TOKEN_OPEN ||
                      (square_read(assignment.value.start, &first) && !first.is_name));
    return !has_pairs ||
           refuse_assignment(
               reader, assignment,
               "changes what counts as a tour; remove it, or set it outside the text");
}

/* In "n: 1 4 7 10", the n is the label of a row. */
static void note_size(struct sizes *sizes, struct assignment assignment)
{
    const struct token *name = &assignment.name;
    int64_t *size = token_is_one_of(name, "n size board_size")    ? &sizes->n
                    : token_is_one_of(name, "m")                  ? &sizes->m
                    : token_is_one_of(name, "rows height")        ? &sizes->rows
                    : token_is_one_of(name, "columns cols width") ? &sizes->columns
                                                                  : NULL;
    if (!size)
        return;
    bool may_have_two = token_is_one_of(name, "size board_size");
    const char *value = assignment.value.start;
    struct number number =
        number_read(value + (may_have_two && assignment.value.kind == TOKEN_OPEN));
    if (number.kind != NUMBER_INTEGER)
        return;
    const char *next = number.end + strspn(number.end, may_have_two ? " \t,x" : " \t");
    if (!may_have_two && *assignment.sign == ':' && text_is_digit(*next))
        return;
    *size = number.value;
    if (may_have_two && text_is_digit(*next))
        sizes->m = number_read(next).value;
    sizes->last = assignment;
}

static bool is_met(int64_t size, int64_t side)
{
    return size == 0 || size == side;
}

/* A list that is too short for its board is no tour of any size. */
static bool check_size(struct reader *reader, const struct sizes *sizes,
                       const struct pasted_tour *tour)
{
    int64_t rows = tour->rows, columns = tour->columns;
    bool has_size = is_met(sizes->rows, rows) && is_met(sizes->columns, columns) &&
                    ((is_met(sizes->m, rows) && is_met(sizes->n, columns)) ||
                     (is_met(sizes->n, rows) && is_met(sizes->m, columns)));
    return has_size || reader->options->rows > 0 || (int64_t)tour->count < rows * columns ||
           refuse_assignment(reader, sizes->last,
                             "gives a size that a tour here does not have; remove it, or give the "
                             "size outside the text");
}

void check_assignments(struct reader *reader)
{
    struct pasted_demands *demands = &reader->out->demands;
    const struct pasted_demands *sent = &reader->options->demands;
    const struct pasted_tour *tour = first_tour(reader), *end = tour + count_tours(reader);
    struct sizes sizes = {0};

    /* Two searches are quicker than one by strpbrk(). */
    if (reader->is_bare || (!strchr(reader->text, '=') && !strchr(reader->text, ':')))
        return;
    for (const char *at = reader->text; (at = strpbrk(at, "=:")) && may_go_on(reader, 1); at++) {
        struct assignment assignment = assignment_at(reader, at);
        if (!check_assigns_no_leaps(reader, assignment))
            return;
        bool is_in_list = false; /* as in {"n": 1, "x": 0, "y": 0} */
        for (; tour < end && reader->text + tour->start <= assignment.value.start; tour++) {
            if (!check_size(reader, &sizes, tour))
                return;
            is_in_list = assignment.value.start < reader->text + tour->end;
        }
        if (is_in_list) {
            at = reader->text + tour[-1].end - 1;
            continue;
        }
        note_size(&sizes, assignment);
        if (!check_rules(reader, assignment) ||
            !apply_demand(reader, assignment, "classic", sent->classic, &demands->classic) ||
            !apply_demand(reader, assignment, "closed", sent->closed, &demands->closed) ||
            !apply_demand(reader, assignment, "open", sent->open, &demands->open))
            return;
    }

    /* What comes after the last tour is about that one. */
    if (tour == end)
        tour--;
    while (tour < end && check_size(reader, &sizes, tour))
        tour++;
}
