/* The costs of moves, as whole numbers that compare exactly. */
#pragma once

#include "core/solver.h"

#include <stdlib.h>

/* Far above the cost of any route, and small enough to add to. */
#define COST_NONE (UINT64_C(1) << 61)

typedef struct {
    uint64_t straight, diagonal;
} Metric;

/* With four directions, a diagonal is two moves. */
#define MANHATTAN ((Metric){1, 2})

/*
 * A convergent of √2. No fraction with a smaller denominator lies between the two, so routes of
 * fewer than 543,339,720 moves, which is all that a grid has room for, are in their true order.
 */
#define OCTILE ((Metric){543339720, 768398401})

/* The cost if nothing is in the way. */
static inline uint64_t metric_distance(Metric metric, Point a, Point b) {
    const uint64_t across = (uint64_t)abs(a.x - b.x), down = (uint64_t)abs(a.y - b.y);
    return MAX(across, down) * metric.straight +
           MIN(across, down) * (metric.diagonal - metric.straight);
}

/* The diagonal's cost is its own inverse modulo the straight one's, which parts the two counts. */
static inline Answer metric_answer(Metric metric, uint64_t cost) {
    if (cost == COST_NONE)
        return (Answer){{-1}};
    const uint64_t diagonals = cost % metric.straight * metric.diagonal % metric.straight;
    return (Answer){
        {(int64_t)((cost - diagonals * metric.diagonal) / metric.straight), (int64_t)diagonals}};
}
