/* Shortest paths on a small grid, by a flood that advances every square of its front at once. */
#pragma once

#include "core/solver.h"

enum { FLOOD_MAX_SIDE = 64 };

static inline bool flood_fits(const Grid *grid) {
    return grid->width <= FLOOD_MAX_SIDE && grid->height <= FLOOD_MAX_SIDE;
}

/* The fewest moves from the start to the nearest goal, or -1. The grid must fit. */
typedef int64_t FloodFunction(const Case *maze);

ISA_DECLARE(FloodFunction, flood_moves);
