/* libknight: questions about a knight, or any piece that leaps, on a board. It is for C99 and
 * C++11, or later.
 *
 * The library keeps no global state, so any number of threads may call it at once. A bad
 * question, a limit or a lack of memory gives a knight_status. But the library is built with
 * assertions, and one that fails prints a line and aborts. That takes a bug of its own, or a broken
 * precondition, such as a board whose members were set by hand, or that was changed while a planner
 * or a plan borrowed it.
 *
 * Most structs end in `reserved`, from which later versions will take new members. Start a struct
 * that you fill in from an initializer, such as {0} in C or {} in C++, which makes that zero. A
 * zero there will always mean today's behaviour. In a result, the library sets it to zero. Plain
 * pairs, such as knight_square, have no such room, and will never change. */
#ifndef KNIGHT_KNIGHT_H
#define KNIGHT_KNIGHT_H

#include "knight/board.h"
#include "knight/chess.h"
#include "knight/context.h"
#include "knight/count.h"
#include "knight/path.h"
#include "knight/probability.h"
#include "knight/puzzle.h"
#include "knight/tour.h"
#include "knight/trip.h"
#include "knight/walk.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The version of these headers, as MAJOR.MINOR.PATCH. A release that only mends raises PATCH, and
 * one that adds to the interface raises MINOR. Only a new MAJOR may break a program, in source or
 * already compiled, so MAJOR is also the number in the shared library's name, libknight.so.1. */
#define KNIGHT_VERSION "1.1.0"

/* The version of the library that is running, in a static string. A shared library may be newer
 * than the KNIGHT_VERSION that its caller was compiled with. */
const char *knight_version(void);

#ifdef __cplusplus
}
#endif

#endif
