/* What the files of /path share. route.c reads the question, solve.c turns it into a result, and
 * json.c and picture.c show that. */
#ifndef API_ROUTES_PATH_PATH_H
#define API_ROUTES_PATH_PATH_H

#include "api/routes/path/path_list.h"
#include "api/routes/routes.h"
#include "api/routes/violation.h"
#include "knight/trip.h"

enum { MAX_LISTED_MOVES = 100000 }; /* a longer path gets only its distance */

/* What "include" can add: a bit for each of its choices. */
enum {
    INCLUDE_COUNT = 1 << 0,
    INCLUDE_PATHS = 1 << 1,
    INCLUDE_DISTANCES = 1 << 2,
    INCLUDE_PROGRESS = 1 << 3,
    INCLUDE_ATTACKED = 1 << 4,
    INCLUDE_MOVES = 1 << 5,
    INCLUDE_MOVER = 1 << 6,
};

enum target_order { ORDER_GIVEN = 1, ORDER_BEST };

struct path_question {
    struct square_slot from, to;
    struct squares_slot via;
    unsigned order; /* enum target_order */
    bool unbounded, distance_only, avoid_attacked;
    struct squares_slot moves;
    struct position_slot fen;
    unsigned include;
    struct integer_slot max_paths;

    /* Once the question is prepared, these have filled in `from`, `to` and `moves`. */
    const char *ends, *text;
    knight_square marked[2];   /* where `ends` are in the map */
    const struct paste *paste; /* what `text` held */
};

static inline int64_t max_listed_moves(const struct path_question *question)
{
    return question->distance_only ? KNIGHT_DISTANCE_ONLY : MAX_LISTED_MOVES;
}

/* It points into the question. */
static inline knight_trip trip_of(const struct path_question *question, const knight_board *board)
{
    return (knight_trip){.board = board,
                         .from = question->from.value,
                         .to = question->to.given ? &question->to.value : NULL,
                         .targets = question->via.squares,
                         .target_count = question->via.count,
                         .any_order = question->order == ORDER_BEST,
                         .position = question->fen.given ? &question->fen.value : NULL,
                         .avoid_attacked = question->avoid_attacked};
}

/* The verdict on the sender's own path. */
struct path_check {
    knight_trip_verdict verdict;
    bool is_shortest;
    bool lacks_only_start;     /* it would be legal with the start put before it */
    const struct paste *paste; /* null unless it came as text */
    bool captures_too_soon;    /* its fault is a capture that is not yet due */
    struct notation notation;  /* of its message */
    bool includes_progress;
    knight_progress progress; /* if path_has_progress() */
    knight_square reached;    /* with that: where the legal moves end */
};

/* Each part is there only if the question asked for it. */
struct path_result {
    const knight_board *board;
    const knight_position *position; /* or null */
    struct notation notation;

    bool has_path;   /* there was a "to" or a "via", whether or not there is a way */
    bool has_visits; /* there was a "via" */
    knight_route route;

    const char *count; /* of the shortest paths, in decimal; or null */

    bool has_paths;
    struct path_list paths;

    int32_t *distances; /* one for each square; or null */

    bool has_attacked;
    uint64_t attacked; /* as knight_chess_bit() gives the squares */

    const char *mover;                /* its colour in the position; or null */
    const struct squares_slot *moves; /* those that were judged; or null */

    bool has_check;
    struct path_check check;

    knight_area memory; /* holds the count and the distances */
};

/* Moves that start in the wrong place have made none. */
static inline bool path_has_progress(const struct path_result *result)
{
    return result->check.includes_progress &&
           result->check.verdict.violation.fault != KNIGHT_FAULT_WRONG_START;
}

/* These two are for the explanation of a fault in the sender's own path. */
static inline knight_verdict path_verdict(const struct path_result *result)
{
    const struct paste *paste = result->check.paste;
    return (knight_verdict){.violation = result->check.verdict.violation,
                            .first_number = paste ? paste->tours->first_move : 0};
}

static inline struct wording path_wording(const struct path_result *result)
{
    const struct path_check *check = &result->check;
    return (struct wording){.board = result->board,
                            .notation = check->notation,
                            .of_answer = result->notation,
                            .is_path = true,
                            .lacks_only_start = check->lacks_only_start,
                            .position = result->position,
                            .hindrance = check->verdict.hindrance,
                            .captures_too_soon = check->captures_too_soon,
                            .attackers = check->verdict.attackers};
}

bool path_solve(struct call *call, const void *untyped_question, void *untyped_result);
void path_clear_result(void *untyped_result);

void path_write_json(struct buffer *out, const void *untyped);

/* True for JSON, and if the squares that the question names fit in one picture. Otherwise it
 * refuses. The path itself may yet stray too far. */
bool path_check_picture_fits(struct call *call, const struct path_question *question);

/* Does nothing for JSON. */
void path_add_picture_cost(struct call *call, const struct path_question *question);

scene_builder path_draw;

#endif
