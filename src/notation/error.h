/* Why some text could not be read. It names no field and no HTTP status: the caller knows those. */
#ifndef NOTATION_ERROR_H
#define NOTATION_ERROR_H

#include "knight/context.h"
#include "notation/advice.h"

/* Enough for the longest message to a sender, with its excerpts. */
enum { MESSAGE_SIZE = 480 };

struct notation_error {
    knight_status status; /* INVALID if the text is at fault; or TOO_LARGE, NO_MEMORY, STOPPED */
    char message[MESSAGE_SIZE]; /* sentences for the sender; empty for NO_MEMORY and STOPPED */
    size_t line; /* of the fault, from 1; or 0. Set it after notation_fail(), which resets it */
    struct advice advice;
};

/* Records an error and returns false, so that a check can end in `return notation_fail(...)`. */
bool notation_fail(struct notation_error *error, knight_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* True for KNIGHT_OK. Any other status is recorded, with no message. */
bool notation_check_status(struct notation_error *error, knight_status status);

#endif
