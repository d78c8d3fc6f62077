/*
 * The open and closed squares of an A* search. Searches run from all the goals to the start, which
 * leaves one target to estimate the distance to, however many goals there are.
 */
#pragma once

#include "core/solvers/search/heap.h"
#include "core/solvers/search/metric.h"
#include "core/solvers/search/visited.h"

typedef struct {
    Heap open;
    Visited closed;
    Point target;
} Frontier;

typedef struct {
    Point at;
    uint64_t cost;
    uint8_t ways; /* in which to go on; its meaning is the search's own */
} Visit;

static inline Frontier frontier_new(const Grid *grid, Arena *arena) {
    return (Frontier){.open = heap_new(arena), .closed = visited_new(grid, arena)};
}

/* Of equal estimates, the one nearest to the target comes first. */
static inline void frontier_push(Frontier *frontier, Metric metric, Visit visit) {
    const uint64_t nearness = metric_distance(MANHATTAN, visit.at, frontier->target);
    heap_push(&frontier->open, visit.cost + metric_distance(metric, visit.at, frontier->target),
              nearness << 40 | (uint64_t)visit.ways << 32 | (uint64_t)visit.at.y << 16 |
                  (uint64_t)visit.at.x);
}

static inline void frontier_start(Frontier *frontier, Metric metric, const Case *maze) {
    frontier->open.count = 0;
    frontier->target = case_start(maze);
    visited_empty(&frontier->closed);
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        frontier_push(frontier, metric, (Visit){maze->markers[goal], 0, UINT8_MAX});
}

/* Closes the best open square. False if there is none. */
static inline bool frontier_next(Frontier *frontier, Metric metric, Visit *visit) {
    while (frontier->open.count) {
        const HeapEntry entry = heap_pop(&frontier->open);
        const Point at = {(uint16_t)entry.item, (uint16_t)(entry.item >> 16)};
        if (visited_add(&frontier->closed, at)) {
            *visit = (Visit){at, entry.key - metric_distance(metric, at, frontier->target),
                             (uint8_t)(entry.item >> 32)};
            return true;
        }
    }
    return false;
}
