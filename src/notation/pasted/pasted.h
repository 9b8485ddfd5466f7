/* Reads a tour as people print it: split the text into tokens, drop decoration, recognise the
 * shape. Where two readings are possible, it refuses and names the line, rather than guess.
 *
 * Linear in time, and 4 to 6 bytes a cell in memory. */
#ifndef NOTATION_PASTED_PASTED_H
#define NOTATION_PASTED_PASTED_H

#include "base/buffer.h"
#include "notation/pasted/tour.h"

/* The cells or steps that it reads live in `storage`, whose context is also asked whether to stop.
 * The piece helps to tell a square in a title from a move. */
bool pasted_read(struct pasted_tour *out, const char *text, knight_piece piece,
                 struct buffer *storage, struct notation_error *error);

#endif
