/* One corridor that winds to and fro across a whole grid. */
#pragma once

#include "gen/random.h"

typedef struct {
    Point first, last;
} Ends;

/* Along the rows, with corridors `breadth` squares wide. It starts at the top left. */
Ends winding_rows(Grid *grid, int32_t breadth);

/* Below this side, diagonal corridors have no room to turn. */
#define WINDING_LEAST_SIDE 5

/*
 * Along the diagonals, between walls that are `period` apart; at 3, the corridor is a staircase
 * that fills two thirds of the grid and never touches itself. It starts on the top row, just before
 * the first wall, which is at x = `first` < 5.
 */
Ends winding_diagonals(Grid *grid, int32_t period, int32_t first, Random *random);

/* The ends of the diagonal where x + y is `sum`: on the top or right edge, and left or bottom. */
static inline Point diagonal_high_end(const Grid *grid, int32_t sum) {
    return sum < grid->width ? (Point){sum, 0} : (Point){grid->width - 1, sum - grid->width + 1};
}

static inline Point diagonal_low_end(const Grid *grid, int32_t sum) {
    return sum < grid->height ? (Point){0, sum} : (Point){sum - grid->height + 1, grid->height - 1};
}
