/* A strict pass over JSON before cJSON sees it.
 *
 * cJSON lets through trailing junk and broken UTF-8, cuts strings at \u0000, rounds numbers, and
 * reports a refused allocation as a syntax error. This pass finds each fault with its line and
 * column, applies the limits, and measures the tree so that its memory is taken in one piece. */
#ifndef API_JSON_SCAN_H
#define API_JSON_SCAN_H

#include "api/problem.h"

/* The limits that the API publishes. The first has room for the largest grid, of 4,000,000 cells,
 * and bounds the tree at about 350 MB. */
enum { JSON_MAX_VALUES = 5500000, JSON_MAX_DEPTH = 32 };

struct json_size {
    size_t values;
    size_t strings, string_bytes; /* the names of members included */
};

/* `text` must hold one object, and have a NUL at `length`. Numbers that cJSON would misread are
 * rewritten in place. */
bool json_scan(char *text, size_t length, struct json_size *size, const knight_context *context,
               struct problem *problem);

#endif
