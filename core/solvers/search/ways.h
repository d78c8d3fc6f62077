/* The ways in which jump point search goes on from a square. For *.isa.c files. */
#pragma once

#include "core/base/lanes.h"
#include "core/grid.h"

enum { ALL_WAYS = UINT8_MAX };

/* A set of ways is a byte. A diagonal is named for the heading before it, clockwise. */
TEMPLATE unsigned straight_way(Heading heading) {
    return 1U << heading;
}

TEMPLATE unsigned diagonal_way(Heading heading) {
    return 16U << heading;
}

TEMPLATE bool opens_to(const Grid *grid, Point at, Heading heading, Heading side) {
    const Point beside = point_step(at, side);
    return grid_is_floor(grid, beside) >
           grid_is_floor(grid, point_step(beside, heading_turn(heading, 2)));
}

/* The three that are left after a diagonal move. */
TEMPLATE uint8_t ways_aslant(Heading heading) {
    return (uint8_t)(straight_way(heading) | straight_way(heading_turn(heading, 1)) |
                     diagonal_way(heading));
}

/* Where a straight line has met an opening. Before a wall, only the ways to the sides are left. */
TEMPLATE uint8_t ways_from(const Grid *grid, Point at, Heading heading) {
    const Heading left = heading_turn(heading, 3), right = heading_turn(heading, 1);
    const unsigned ways =
        straight_way(heading) |
        opens_to(grid, at, heading, left) * (straight_way(left) | diagonal_way(left)) |
        opens_to(grid, at, heading, right) * (straight_way(right) | diagonal_way(heading));
    const bool goes_on = grid_is_floor(grid, point_step(at, heading));
    return (uint8_t)(ways & (goes_on ? ALL_WAYS : straight_way(left) | straight_way(right)));
}
