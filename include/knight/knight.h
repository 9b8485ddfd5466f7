/* libknight: questions about a knight, or any other leaper, on a board.
 *
 * The library keeps no global state, so any number of threads may call it at once. It never
 * prints or exits: every failure is a knight_status. It does hold assertions, which fail only on a
 * bug of its own, or on a board whose init failed or whose members were changed by hand. */
#ifndef KNIGHT_KNIGHT_H
#define KNIGHT_KNIGHT_H

#define KNIGHT_VERSION "1.0.0"

#include "knight/board.h"
#include "knight/chess.h"
#include "knight/context.h"
#include "knight/count.h"
#include "knight/path.h"
#include "knight/probability.h"
#include "knight/tour.h"
#include "knight/trip.h"
#include "knight/walk.h"

#endif
