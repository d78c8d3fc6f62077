/*
 * Many cases on one grid. Shortest routes bend only at the corners of walls, so the grid is reduced
 * to a graph of its corners (Uras, Koenig and Hernández's subgoal graph). Its dead ends and chains
 * are contracted, and the core that is left is searched by A* with landmarks.
 */
#pragma once

#include "core/solvers/search/metric.h"

typedef struct {
    Metric metric;
    size_t most_core; /* nodes, beyond which the caller has a faster way */
} RoadmapPlan;

/* For cases that all share one grid. False, with no answers, if a roadmap turns out too large. */
bool roadmap_solve(const RoadmapPlan *plan, const Case *cases, size_t count, Answer *answers,
                   Arena *scratch);

/* An estimate of how many nodes the roadmap has, from a sample of the rows. */
size_t roadmap_size(const Grid *grid);
