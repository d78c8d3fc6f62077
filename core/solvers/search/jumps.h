/* Jump point search, for either problem. */
#pragma once

#include "core/solvers/search/metric.h"

/* Returned by a search that has used up its patience. */
enum { GAVE_UP = -2 };

#define ENDLESS_PATIENCE (INT64_MAX / 2)

/* Patience is in steps, each about two scans of a line. The caller rewinds `scratch`. */

/*
 * For cases that all share one grid. Returns the case at which it gave up, or `count`. Ends in
 * sight of each other need no patience.
 */
typedef size_t OctileJumps(const Case *cases, size_t count, int64_t patience, Answer *answers,
                           Arena *scratch);
ISA_DECLARE(OctileJumps, jump_octile);

/* The fewest moves in four directions, -1, or GAVE_UP. */
typedef int64_t ManhattanJumps(const Case *maze, int64_t patience, Arena *scratch);
ISA_DECLARE(ManhattanJumps, jump_manhattan);
