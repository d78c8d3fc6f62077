/* The solvers of `octile`. */
#pragma once

#include "core/solver.h"

extern const Solver octile_auto, octile_astar, octile_jps;

/* Jump point search for cases that all share one grid. */
ISA_DECLARE(SolveFunction, jps_on_grid);
