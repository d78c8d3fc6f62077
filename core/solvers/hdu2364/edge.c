#include "core/solvers/hdu2364/arrival.h"

typedef struct {
    Grid grid;
    Arrival *ways;
    size_t count, most;
} List;

static void try_way_in(List *list, Point at, Heading inwards) {
    if (list->count > list->most)
        return;
    list->ways[list->count] = arrival_moved(arrival_at(at, 0), inwards);
    list->count += grid_is_floor(&list->grid, point_step(at, inwards));
}

static inline void try_row(List *list, int32_t y, Heading inwards) {
    for (int32_t word = 0; word < list->grid.stride; word++) {
        for (uint64_t bits = grid_row(&list->grid, y)[word]; bits; bits &= bits - 1) {
            const Point at = {64 * word + __builtin_ctzll(bits), y};
            if (at.x > 0 && at.x < list->grid.width - 1)
                try_way_in(list, at, inwards);
        }
    }
}

static inline void try_column(List *list, int32_t x, Heading inwards) {
    const uint64_t *word = grid_row(&list->grid, 1) + x / 64, bit = UINT64_C(1) << x % 64;
    for (int32_t y = 1; y < list->grid.height - 1; y++, word += list->grid.stride)
        if (G_UNLIKELY(*word & bit))
            try_way_in(list, (Point){x, y}, inwards);
}

size_t list_ways_in(const Grid *grid, size_t most, Arrival *ways) {
    List list = {*grid, NULL, 0, most};
    list.ways = ways;
    try_row(&list, 0, SOUTH);
    try_row(&list, grid->height - 1, NORTH);
    try_column(&list, 0, EAST);
    try_column(&list, grid->width - 1, WEST);
    return list.count;
}
