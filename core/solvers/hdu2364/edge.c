#include "core/solvers/hdu2364/arrival.h"

typedef struct {
    Arrival *ways;
    size_t count, most;
} List;

/* Lists a move inwards from `first`, and from the squares east of it: one for each bit. */
static inline void add_ways(List *list, uint64_t bits, Point first, Heading inwards) {
    const Arrival way = arrival_moved(arrival_at(first, 0), inwards);
    for (; bits && list->count <= list->most; bits &= bits - 1)
        list->ways[list->count++] = way + (uint64_t)__builtin_ctzll(bits);
}

static inline void try_row(List *list, const Grid *grid, int32_t y, Heading inwards) {
    const uint64_t *edge = grid_row(grid, y), *inner = grid_row(grid, inwards == SOUTH ? 1 : y - 1);
    for (int32_t x = 0; x < grid->width - 1; x += 64) {
        const uint64_t within = UINT64_MAX >> MAX(x + 65 - grid->width, 0) & UINT64_MAX << (x == 0);
        add_ways(list, edge[x / 64] & inner[x / 64] & within, (Point){x, y}, inwards);
    }
}

static inline void try_sides(List *list, const Grid *grid) {
    const ptrdiff_t pitch = (ptrdiff_t)sizeof(uint64_t) * grid->stride;
    const int32_t inner = grid->width - 2, end = grid->height - 1;
    const uint64_t east_pair = UINT64_C(3) << inner % 8;
    const char *row = (const char *)grid_row(grid, 1);
#pragma GCC unroll 2
    for (int32_t y = 1; y < end; y++, row += pitch) {
        if (G_UNLIKELY(!(~squares_at(row) & 3)))
            add_ways(list, 1, (Point){0, y}, EAST);
        if (G_UNLIKELY(!(~squares_at(row + inner / 8) & east_pair)))
            add_ways(list, 1, (Point){inner + 1, y}, WEST);
    }
}

size_t list_ways_in(const Grid *grid, size_t most, Arrival *ways) {
    List list = {NULL, 0, most};
    list.ways = ways;
    try_row(&list, grid, 0, SOUTH);
    try_row(&list, grid, grid->height - 1, NORTH);
    if (list.count <= most)
        try_sides(&list, grid);
    return list.count;
}
