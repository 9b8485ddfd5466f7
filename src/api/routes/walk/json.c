#include "api/routes/walk/json.h"

#include "api/json/write.h"
#include "api/routes/walk/result.h"

void walk_write_json(struct buffer *out, const void *untyped)
{
    const struct walk_result *result = untyped;
    json_open(out, NULL, '{');
    json_double(out, "expected_moves", result->arrival.expected_moves); /* null if infinite */
    json_double(out, "share", result->arrival.share);
    if (result->has_probability)
        json_double(out, "probability", result->probability);
    if (result->distribution)
        json_double_matrix(out, "distribution", result->board, result->distribution);
    json_close(out, '}');
}
