#include "core/solvers/octile/quiet.h"

/* The neighbours to the west, or to the east, of the squares in a word. */
static inline uint64_t beside(const uint64_t *word, bool is_east) {
    return is_east ? word[0] >> 1 | word[1] << 63 : word[0] << 1 | word[-1] >> 63;
}

/* Spreads `squares` over the `floor`, away from the east or from the west. */
static inline uint64_t spread_back(uint64_t squares, uint64_t floor, bool is_east) {
#pragma GCC unroll 6
    for (unsigned by = 1; by < 64; by *= 2) {
        squares |= floor & (is_east ? squares >> by : squares << by);
        floor &= is_east ? floor >> by : floor << by;
    }
    return squares;
}

/* Starts the rows of the two diagonals to one side, by what a line along the row meets. */
static inline void look_across(const Grid *grid, bool is_east, uint64_t *upward,
                               uint64_t *downward) {
    const ptrdiff_t stride = grid->stride, words = stride * grid->height;
    uint64_t carry = 0;
    for (ptrdiff_t i = 0; i < words; i++) {
        const ptrdiff_t at = is_east ? words - 1 - i : i;
        const uint64_t *here = grid->rows + at, *above = here - stride, *below = here + stride;
        const uint64_t on = *here & beside(here, is_east);
        const uint64_t on_above = beside(above, is_east), on_below = beside(below, is_east);
        const uint64_t openings = (on_above & ~*above) | (on_below & ~*below);
        const uint64_t leads = spread_back(on & (openings | carry), on, is_east);
        carry = is_east ? leads << 63 : leads >> 63;
        upward[at] = on & ~leads & *above & on_above;
        downward[at] = on & ~leads & *below & on_below;
    }
}

/* Takes out of the rows of two diagonals the squares whose line along the column meets an opening.
 */
static void look_along(const Grid *grid, bool is_south, uint64_t *westward, uint64_t *eastward,
                       uint64_t *leads) {
    const ptrdiff_t stride = grid->stride;
    for (ptrdiff_t word = 0; word < stride; word++)
        leads[word] = 0;
    for (int32_t i = 0; i < grid->height; i++) {
        const ptrdiff_t row = (is_south ? grid->height - 1 - i : i) * stride;
        for (ptrdiff_t word = 0; word < stride; word++) {
            const uint64_t *here = grid->rows + row + word,
                           *next = is_south ? here + stride : here - stride;
            const uint64_t openings = (beside(next, false) & ~beside(here, false)) |
                                      (beside(next, true) & ~beside(here, true));
            leads[word] = *here & *next & (openings | leads[word]);
            westward[row + word] &= ~leads[word];
            eastward[row + word] &= ~leads[word];
        }
    }
}

Quiet quiet_of(const Grid *grid, Arena *arena) {
    uint64_t *north_west = arena_take(arena, grid_row_bytes(grid)),
             *north_east = arena_take(arena, grid_row_bytes(grid));
    uint64_t *south_east = arena_take(arena, grid_row_bytes(grid)),
             *south_west = arena_take(arena, grid_row_bytes(grid));
    uint64_t *leads = arena_array(arena, uint64_t, grid->stride);
    look_across(grid, false, north_west, south_west);
    look_across(grid, true, north_east, south_east);
    look_along(grid, false, north_west, north_east, leads);
    look_along(grid, true, south_west, south_east, leads);
    return (Quiet){{north_west, north_east, south_east, south_west}};
}
