#include "api/routes/validate/json.h"

#include "api/json/write.h"
#include "api/routes/validate/result.h"

static const char *const magic_names[] = {
    [KNIGHT_MAGIC_NONE] = "none", [KNIGHT_MAGIC_SEMI] = "semi", [KNIGHT_MAGIC_FULL] = "full"};

/* What a pasted tour counts from: a grid its moves, and a list its rows and columns. */
static int first_number(const struct validate_result *result)
{
    if (result->tour.grid.cells)
        return result->verdict.first_number;
    return result->tour.placing.notation == NOTATION_PAIRS_FROM_1 ? 1 : 0;
}

static void write_reading(struct buffer *out, const struct validate_result *result)
{
    const struct pasted_tour *pasted = result->tour.pasted;
    json_open(out, "read_as", '{');
    json_string(out, "form", pasted->grid.cells ? "grid" : "list");
    json_integer(out, "first_number", first_number(result));
    json_open(out, "skipped_lines", '[');
    for (size_t i = 0; i < pasted->skipped_count; i++)
        json_integer(out, NULL, (int64_t)pasted->skipped_lines[i]);
    json_close(out, ']');
    json_close(out, '}');
}

/* The tour as it was read, so that a page can draw what was pasted. */
static void write_tour(struct buffer *out, const knight_board *board, const struct sent_tour *tour)
{
    json_open(out, "tour", '{');
    if (tour->grid.cells) {
        json_integer_matrix(out, "grid", board, tour->grid.cells, KNIGHT_EMPTY_CELL);
    } else if (tour->moves) {
        json_squares(out, "moves", tour->moves, tour->move_count);
    } else {
        struct pasted_cursor cursor = {.list = &tour->pasted->list, .placing = tour->placing};
        json_square_stream(out, "moves", pasted_list_stream(&cursor));
    }
    json_close(out, '}');
}

void validate_write_json(struct buffer *out, const void *untyped)
{
    const struct validate_result *result = untyped;
    const knight_verdict *verdict = &result->verdict;
    const knight_board *board = result->wording.board;
    json_open(out, NULL, '{');
    json_bool(out, "valid", verdict->violation.fault == KNIGHT_FAULT_NONE);
    json_bool(out, "closed", verdict->closed);
    json_string(out, "magic", magic_names[verdict->magic]);
    json_integer(out, "rows", board->rows);
    json_integer(out, "columns", board->columns);
    json_integer(out, "holes", verdict->holes);
    json_bool(out, "classic", result->classic);
    violation_write_json(out, verdict, &result->wording);
    if (result->tour.pasted)
        write_reading(out, result);
    if (result->includes_tour)
        write_tour(out, board, &result->tour);
    json_close(out, '}');
}
