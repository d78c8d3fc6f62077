/* The solvers of `octile`. */
#pragma once

#include "core/solver.h"

extern const Solver octile_auto, octile_astar, octile_jps;
