/* Trips: paths that must land on several targets, perhaps among chess pieces.
 *
 * A target is due once all before it are done, or always if any order will do. It is done when the
 * piece stands on it while it is due, which may be at the start. A trip is finished when every
 * target is done and the piece stands on `to`, if there is one. A route is a way to finish it.
 *
 * In a position, other pieces are in the way. But a target may hold an enemy, which is captured
 * when it is due, and so may `to`, once every target is done. With `avoid_attacked`, each landing
 * is judged in the position that it makes. A trip with no targets leaves the position as it is.
 *
 * Every function that can fail gives:
 *
 * - INVALID if the board is null or invalid, if `from` is not open, if `to` or a target is off the
 *   board, or for a position that has a bad letter or whose board is not 8x8;
 * - TOO_LARGE if knight_trip_has_too_many_targets();
 * - NO_MEMORY or STOPPED, as the context decides. */
#ifndef KNIGHT_TRIP_H
#define KNIGHT_TRIP_H

#include "knight/chess.h"
#include "knight/path.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KNIGHT_MAX_TARGETS 1000
#define KNIGHT_MAX_UNORDERED_TARGETS 20 /* different ones */
#define KNIGHT_MAX_UNORDERED_TARGETS_IN_POSITION 16

/* Start it zeroed. It owns nothing. */
typedef struct knight_trip {
    const knight_board *board;
    knight_square from;
    const knight_square *to; /* or null */
    const knight_square *targets;
    size_t target_count;
    bool any_order;                  /* a repeated target then counts once */
    bool avoid_attacked;             /* it may leave an attacked start, but not return there */
    const knight_position *position; /* or null; the mover is as in knight_position_obstacles() */

    uint64_t reserved[4]; /* for later versions; must be zero */
} knight_trip;

/* It does not look at the board. O(targets). */
bool knight_trip_has_too_many_targets(const knight_trip *trip);

/* Why a square of a position cannot be landed on. The first that applies is given. */
typedef enum knight_hindrance {
    KNIGHT_HINDRANCE_NONE = 0,
    KNIGHT_HINDRANCE_BLOCKED = 1, /* on the board itself */
    KNIGHT_HINDRANCE_OCCUPIED = 2,
    KNIGHT_HINDRANCE_ATTACKED = 3
} knight_hindrance;

typedef struct knight_trip_verdict {
    /* The earliest fault: WRONG_START, a move's fault, MISSED_TARGET or WRONG_END. */
    knight_violation violation;
    knight_hindrance hindrance; /* for BLOCKED_SQUARE in a position */
    uint64_t attackers;         /* for ATTACKED: their squares, as knight_chess_bit() gives them */

    uint64_t reserved[4]; /* for later versions; the library zeroes it */
} knight_trip_verdict;

/* Judges someone's own route, which may revisit squares. A faulty one is a result, not an error. It
 * allocates nothing. O(count), times the number of targets if any order will do. */
knight_status knight_trip_check(knight_trip_verdict *out, const knight_trip *trip,
                                const knight_square *squares, size_t count,
                                const knight_context *context);

/* Knows the fewest moves that finish a trip from wherever a route may have got to. One thread may
 * use it at a time. Its functions also give TOO_LARGE where knight_path_find() would for one leg,
 * or once their searches together pass the limit on work. */
typedef struct knight_planner knight_planner;

/* The planner copies the trip and the context, but not what they point to, which must stay valid
 * and unchanged until knight_planner_free(). `*out` is null after a failure.
 *
 * For n targets it makes n searches. In any order it makes one for each pair, and then takes
 * O(n^2 2^n) time and up to 4 * n * 2^n bytes. */
knight_status knight_planner_create(knight_planner **out, const knight_trip *trip,
                                    const knight_context *context);

/* Null is allowed. */
void knight_planner_free(knight_planner *planner);

/* An estimate for making a planner and finding its route: the most work, and the memory of its
 * tables. It cannot fail, and allocates nothing. Zero for an invalid board or too many targets.
 * O(targets). */
knight_cost knight_trip_cost(const knight_trip *trip, int64_t max_listed_moves);

typedef struct knight_visit {
    knight_square square;
    int64_t move; /* from 0 at the start */
} knight_visit;

typedef struct knight_route {
    knight_path path;     /* its memory holds the visits too */
    knight_visit *visits; /* of the targets, as they are done; null if there is no route */
    size_t visit_count;

    uint64_t reserved[4]; /* for later versions; the library zeroes it */
} knight_route;

/* Finds a shortest route, and lists it if it has at most `max_listed_moves`. No route is a result,
 * not an error. The same trip always gets the same route. `out` outlives the planner, and owns its
 * arrays until knight_path_clear(&out->path), which is safe after a failure too. It makes one
 * search for each leg that it lists. */
knight_status knight_planner_find_route(knight_route *out, knight_planner *planner,
                                        int64_t max_listed_moves);

#define KNIGHT_NO_DETOUR (-1)

typedef struct knight_progress {
    int64_t moves;        /* legal ones, before any fault */
    int64_t remaining;    /* the fewest that finish from there, or KNIGHT_UNREACHABLE */
    int64_t wasted;       /* those two together, less the fewest in all; or KNIGHT_UNREACHABLE */
    int64_t first_detour; /* the first move, from 1, that no shortest route makes; or NO_DETOUR */
    int best_next_count;
    knight_square best_next[8]; /* in reading order, the first 8 squares that lower `remaining` */
    uint32_t best_next_leaps;   /* the moves to all of them, for knight_board_list_leaps() */

    uint64_t reserved[3]; /* for later versions; the library zeroes it */
} knight_progress;

/* Says how far the legal part of someone's route has come. INVALID unless it starts on `from`. It
 * takes the time of knight_trip_check(), and O(log count) searches: in any order, so many for each
 * target. */
knight_status knight_planner_progress(knight_progress *out, knight_planner *planner,
                                      const knight_square *squares, size_t count);

#ifdef __cplusplus
}
#endif

#endif
