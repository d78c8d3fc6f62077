/*
 * The first moves in many mazes at once. The few walkers of one maze each wait for the loads of
 * their last move; in one queue with those of other mazes they need not. They leave no marks, so a
 * maze stays only while its walkers are few, and for a limited time.
 */
#pragma once

#include "core/solvers/hdu2364/arrival.h"

enum { CROWD_MOST_MAZES = 64, CROWD_WIDEST = 6 };

/* How far the search of a maze has got. */
typedef struct {
    uint32_t best; /* the answer, if there are no walkers */
    uint32_t count;
    bool is_widening; /* the walkers will soon be too many */
    Arrival walkers[CROWD_WIDEST];
} Progress;

void crowd_walk(const Case *cases, size_t count, Progress *progress, Arena *scratch);
