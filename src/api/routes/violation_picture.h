/* Shows a fault in a tour or a path. */
#ifndef API_ROUTES_VIOLATION_PICTURE_H
#define API_ROUTES_VIOLATION_PICTURE_H

#include "api/picture.h"
#include "api/routes/violation.h"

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
