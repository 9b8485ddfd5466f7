#include "api/routes/probability/json.h"

#include "api/json/write.h"
#include "api/routes/probability/result.h"

static void write_exact(struct buffer *out, const knight_fraction *exact)
{
    json_open(out, "exact", '{');
    json_string(out, "numerator", exact->numerator);
    json_string(out, "denominator", exact->denominator);
    json_string(out, "walks", exact->walks);
    json_close(out, '}');
}

void probability_write_json(struct buffer *out, const void *untyped)
{
    const struct probability_result *result = untyped;
    json_open(out, NULL, '{');
    json_double(out, "probability", result->chance.probability);
    json_double(out, "log10", result->chance.log10);
    if (result->exact.numerator)
        write_exact(out, &result->exact);
    if (result->curve)
        json_doubles(out, "curve", result->curve, (size_t)result->moves + 1);
    if (result->by_start)
        json_double_matrix(out, "by_start", result->board, result->by_start);
    if (result->distribution)
        json_double_matrix(out, "distribution", result->board, result->distribution);
    if (result->expected_moves)
        json_double(out, "expected_moves", *result->expected_moves);
    json_close(out, '}');
}
