/* Reads the text as a list of squares or of pairs. */
#ifndef NOTATION_PASTED_LIST_READER_H
#define NOTATION_PASTED_LIST_READER_H

#include "notation/pasted/reader.h"

bool read_as_list(struct reader *reader, knight_piece piece);

#endif
