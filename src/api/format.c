#include "api/format.h"

#include <assert.h>

static const char *const media_types[FORMAT_COUNT] = {
    [FORMAT_JSON] = "application/json",
};

const char *format_media_type(enum format format)
{
    assert(format < FORMAT_COUNT);
    return media_types[format];
}
