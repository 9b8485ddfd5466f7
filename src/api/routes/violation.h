/* What the verdicts on tours and on paths share: a fault, explained in the sender's own numbering
 * and notation, and how a paste was read. */
#ifndef API_ROUTES_VIOLATION_H
#define API_ROUTES_VIOLATION_H

#include "api/picture.h"
#include "knight/trip.h"
#include "notation/pasted/pasted.h"

/* How the tour or the path was written, and what else its explanation needs. */
struct wording {
    const knight_board *board;
    struct notation notation;  /* of squares in the message */
    struct notation of_answer; /* in the other members */
    const int32_t *cells;      /* of a grid; null for a list */
    bool has_unvisited;        /* some of its empty cells were pasted as 0 or -1 */
    bool is_path;
    bool lacks_only_start; /* a path would be legal with its start put before it */

    /* For a path in a chess position: what stands in the way of a move. */
    const knight_position *position;
    knight_hindrance hindrance;
    bool captures_too_soon;
    uint64_t attackers;
};

/* A few sentences for the sender. Start it as {0}. */
struct explanation {
    char text[MESSAGE_SIZE];
    struct advice advice;
};

void explanation_add(struct explanation *out, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Nothing but further cures may follow. */
void explanation_advise(struct explanation *out, enum cure cure);

/* Writes the member "message", with its advice. */
void explanation_write_json(struct buffer *out, struct explanation explanation);

/* Whether a tour fails only the classic rule. A start that `from` demanded would be in `other`. */
static inline bool violation_is_of_classic_rule(const knight_violation *violation)
{
    return violation->fault == KNIGHT_FAULT_WRONG_START &&
           knight_square_equals(violation->square, violation->other);
}

/* The verdict must hold a fault. */
struct explanation violation_explain(const knight_verdict *verdict, const struct wording *wording);

/* For a grid that is not of the size that was asked for. */
struct explanation violation_explain_size(const knight_board *board, const knight_board *wanted);

/* Writes the member "violation": null, or the fault with its explanation. */
void violation_write_json(struct buffer *out, const knight_verdict *verdict,
                          const struct wording *wording);

/* The values of "read_as", in the order of enum pasted_form from PASTED_GRID on; then null. */
extern const char *const pasted_form_names[];

/* Writes the member "read_as" for one of the paste's tours, or for its path. */
void reading_write_json(struct buffer *out, const struct paste *paste,
                        const struct pasted_tour *tour, int first_number, bool is_valid_as_indexes);

/* Whether the fault is that of one move, so that the legal part ends before that move. */
static inline bool violation_is_in_move(const knight_violation *violation)
{
    knight_fault fault = violation->fault;
    return fault == KNIGHT_FAULT_OFF_BOARD || fault == KNIGHT_FAULT_BLOCKED_SQUARE ||
           fault == KNIGHT_FAULT_REPEATED_SQUARE || fault == KNIGHT_FAULT_ILLEGAL_MOVE;
}

/* Marks the squares that the fault is about, and ends the caption with its explanation. */
void violation_draw(struct scene *scene, const knight_verdict *verdict, struct wording wording);

#endif
