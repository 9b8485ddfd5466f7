#include "api/routes/validate/json.h"

#include "api/json/write.h"
#include "api/routes/validate/result.h"

static const char *const magic_names[] = {
    [KNIGHT_MAGIC_NONE] = "none", [KNIGHT_MAGIC_SEMI] = "semi", [KNIGHT_MAGIC_FULL] = "full"};

/* What a pasted tour counts from: a grid its moves, and a list its rows and columns or indexes. */
static int first_number(const struct judged_tour *tour)
{
    enum notation notation = tour->pasted->notation;
    if (tour->cells)
        return tour->verdict.first_number;
    return notation == NOTATION_PAIRS_FROM_1 || notation == NOTATION_INDEXES_FROM_1 ? 1 : 0;
}

static void write_note(struct buffer *out, const char *code, const char *message)
{
    json_open(out, NULL, '{');
    json_string(out, "code", code);
    json_string(out, "message", message);
    json_close(out, '}');
}

static void write_notes(struct buffer *out, const struct paste *paste,
                        const struct judged_tour *tour)
{
    json_open(out, "notes", '[');
    if (tour->is_valid_as_indexes)
        write_note(out, "valid_as_indexes",
                   "This is no tour as a grid of move numbers, but it is one as a list of square "
                   "indexes. If that is what it is, send read_as=indexes.");
    if (tour->fails_classic)
        write_note(out, "fails_classic",
                   "This is a tour, but a judge that wants 0 on the top-left square would reject "
                   "it. Send classic=true to apply that rule.");
    for (unsigned i = 0; validate_demand_names[i]; i++) {
        if (!(paste->assigned_demands >> i & 1))
            continue;
        struct explanation message = {""};
        const char *name = validate_demand_names[i];
        bool is_square = strcmp(name, "from") == 0 || strcmp(name, "to") == 0;
        explanation_add(
            &message, "The text sets \"%s\", which counts only in the query string, as in ?%s=%s.",
            name, name, is_square ? "a1" : "true");
        write_note(out, "option_not_applied", message.text);
    }
    json_close(out, ']');
}

static void write_reading(struct buffer *out, const struct paste *paste,
                          const struct judged_tour *tour)
{
    json_open(out, "read_as", '{');
    json_string(out, "form", validate_form_names[tour->pasted->form - PASTED_GRID]);
    json_integer(out, "first_number", first_number(tour));
    if (!tour->cells && tour->pasted->first_move != 0)
        json_integer(out, "first_move", tour->pasted->first_move);
    json_open(out, "skipped_lines", '[');
    for (size_t i = 0; i < paste->skipped_count; i++)
        json_integer(out, NULL, (int64_t)paste->skipped_lines[i]);
    json_close(out, ']');
    write_notes(out, paste, tour);
    json_close(out, '}');
}

/* The tour as it was read, so that a page can draw what was pasted. */
static void write_tour(struct buffer *out, const struct judged_tour *tour)
{
    const knight_board *named_on = tour->wording.names_squares ? &tour->board : NULL;
    json_open(out, "tour", '{');
    if (tour->cells)
        json_integer_matrix(out, "grid", &tour->board, tour->cells, KNIGHT_EMPTY_CELL);
    else if (tour->moves)
        json_squares(out, "moves", tour->moves, tour->move_count, named_on);
    else
        json_square_stream(out, "moves",
                           pasted_stream(&(struct pasted_cursor){.tour = tour->pasted}), named_on);
    json_close(out, '}');
}

static void write_members(struct buffer *out, const struct validate_result *result,
                          const struct judged_tour *tour)
{
    const knight_verdict *verdict = &tour->verdict;
    json_bool(out, "valid", verdict->violation.fault == KNIGHT_FAULT_NONE);
    json_bool(out, "closed", verdict->closed);
    json_string(out, "magic", magic_names[verdict->magic]);
    json_integer(out, "rows", tour->board.rows);
    json_integer(out, "columns", tour->board.columns);
    json_integer(out, "holes", verdict->holes);
    json_bool(out, "classic", result->classic);
    violation_write_json(out, verdict, &tour->wording);
    if (result->paste)
        write_reading(out, result->paste, tour);
    if (result->includes_tour)
        write_tour(out, tour);
}

static void write_tours(struct buffer *out, const struct validate_result *result)
{
    json_open(out, "tours", '[');
    for (size_t i = 0; i < result->tour_count; i++) {
        const struct judged_tour *tour = &result->tours[i];
        json_open(out, NULL, '{');
        json_open(out, "lines", '[');
        json_integer(out, NULL, (int64_t)tour->pasted->first_line);
        json_integer(out, NULL, (int64_t)tour->pasted->last_line);
        json_close(out, ']');
        write_members(out, result, tour);
        json_close(out, '}');
        buffer_poll(out);
    }
    json_close(out, ']');
}

void validate_write_json(struct buffer *out, const void *untyped)
{
    const struct validate_result *result = untyped;
    json_open(out, NULL, '{');
    write_members(out, result, result->shown);
    if (result->tour_count > 1)
        write_tours(out, result);
    json_close(out, '}');
}
