#include "notation/error.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

bool notation_fail(struct notation_error *error, knight_status status, const char *format, ...)
{
    assert(status == KNIGHT_INVALID || status == KNIGHT_TOO_LARGE);
    error->status = status;
    error->line = 0;
    error->advice = (struct advice){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

bool notation_check_status(struct notation_error *error, knight_status status)
{
    if (status == KNIGHT_OK)
        return true;
    *error = (struct notation_error){.status = status};
    return false;
}
