/* The ways in which the two hands are followed. */
#pragma once

#include "core/solver.h"

/* Also an answer's first two fields. */
typedef enum { LEFT_HAND, RIGHT_HAND } Hand;

/* The quarter turns to the right that face the hand's side. */
static inline unsigned hand_side(Hand hand) {
    return hand == LEFT_HAND ? 3 : 1;
}

/* Writes both hands' fields, for a case whose start and exit are joined and differ. */
typedef void FollowFunction(const Case *maze, Answer *answer);

FollowFunction follow_by_masks, follow_by_runs, follow_by_tiles;

static inline int64_t poj3083_squares(int64_t moves) {
    return moves < 0 ? -1 : moves + 1;
}

/* Turns an answer of `shortest` into one of this problem, but for hands that must be followed. */
static inline bool poj3083_needs_hands(Answer *answer) {
    const int64_t moves = answer->field[0], squares = poj3083_squares(moves);
    *answer = (Answer){{squares, squares, squares}};
    return moves > 0;
}

ISA_DECLARE(SolveFunction, poj3083_solve_in_crowd);
