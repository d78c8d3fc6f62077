/* Routes without detour, on a grid that a flood fits. */
#pragma once

#include "core/grid.h"

/* Whether some route never moves away from its end. Each row is swept eastwards by a carry. */
static inline bool has_direct_route(const Grid *grid, Point a, Point b) {
    const Point from = a.x <= b.x ? a : b, to = a.x <= b.x ? b : a;
    const ptrdiff_t onward = to.y < from.y ? -grid->stride : grid->stride;
    const uint64_t *row = grid_row(grid, from.y), *last = grid_row(grid, to.y);
    uint64_t entered = UINT64_C(1) << from.x;
    for (; row != last && entered; row += onward)
        entered = (entered & row[onward]) | (*row & row[onward] & ~(*row + entered));
    return row == last && (entered | ~(*row + entered)) >> to.x & 1;
}

/* A sweep that fails costs a fifth of a flood, so it is made only if the middle rows are open. */
static inline bool seen_to_be_direct(const Grid *grid, Point a, Point b) {
    const uint64_t *middle = grid_row(grid, grid->height / 2);
    const uint64_t both = middle[0] & middle[grid->stride];
    return 4 * __builtin_popcountll(both & both >> 1) > grid->width && has_direct_route(grid, a, b);
}
