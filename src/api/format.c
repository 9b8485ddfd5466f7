#include "api/format.h"

#include <assert.h>
#include <stddef.h>

const char *const format_names[] = {"json", "svg", "text", NULL};

static const char *const media_types[FORMAT_COUNT] = {
    [FORMAT_JSON] = "application/json",
    [FORMAT_SVG] = "image/svg+xml",
    [FORMAT_TEXT] = "text/plain; charset=utf-8",
};

const char *format_media_type(enum format format)
{
    assert(format < FORMAT_COUNT);
    return media_types[format];
}
