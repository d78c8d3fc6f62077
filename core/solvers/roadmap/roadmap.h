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
typedef bool RoadmapSolve(const RoadmapPlan *plan, const Case *cases, size_t count, Answer *answers,
                          Arena *scratch);
ISA_DECLARE(RoadmapSolve, roadmap_solve);

/* An estimate of how many nodes the roadmap has, from a sample of the rows. */
typedef size_t RoadmapSize(const Grid *grid);
ISA_DECLARE(RoadmapSize, roadmap_size);
