/* The formats in which an answer can be printed. All but JSON are pictures: see picture.h. */
#ifndef API_FORMAT_H
#define API_FORMAT_H

#include <stdbool.h>

enum format { FORMAT_JSON, FORMAT_SVG, FORMAT_TEXT, FORMAT_COUNT };

/* The values of the field "format", in that order; then null. */
extern const char *const format_names[];

/* The value of the answer's Content-Type. */
const char *format_media_type(enum format format);

static inline bool format_is_picture(enum format format)
{
    return format != FORMAT_JSON;
}

#endif
