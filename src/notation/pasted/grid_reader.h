/* Reads the text as a grid of move numbers. */
#ifndef NOTATION_PASTED_GRID_READER_H
#define NOTATION_PASTED_GRID_READER_H

#include "notation/pasted/reader.h"

bool read_as_grid(struct reader *reader);

#endif
