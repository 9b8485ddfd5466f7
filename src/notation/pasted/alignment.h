/* Finds holes that were printed as spaces, which would otherwise be lost. */
#ifndef NOTATION_PASTED_ALIGNMENT_H
#define NOTATION_PASTED_ALIGNMENT_H

#include "notation/pasted/reader.h"

/* Refuses rows that are equally wide only because blanks stand for some of their cells. `rows` is
 * at the first of them, and `width` counts their labels too. */
bool check_alignment(struct reader *reader, struct lexer rows, size_t last_line, size_t width);

#endif
