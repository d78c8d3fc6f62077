#include "gen/carve/winding.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    const int32_t first = random_between(plot->random, 2, 4);
    const Ends ends = MIN(grid->width, grid->height) < WINDING_LEAST_SIDE
                          ? winding_rows(grid, 1)
                          : winding_diagonals(grid, 3, first, plot->random);
    if (random_percent(plot->random, 50))
        plot_set_ends(plot, ends.first, ends.last);
    else
        plot_set_ends(plot, ends.last, ends.first);
}

const Family longest_path_family = {
    .name = "longest-path",
    .description = "a staircase that winds through two thirds of the squares",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
