/* Diagonal walls that each touch the border at one end only, so a hand must trace them all. */
#include "gen/carve/texture.h"
#include "gen/carve/winding.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    const int32_t first = random_between(plot->random, 2, 4);
    texture_diagonals(grid, 3, first % 3);
    for (int32_t sum = first % 3; sum <= grid->width + grid->height - 2; sum += 3) {
        const bool is_high = random_percent(plot->random, 50);
        grid_set(grid, is_high ? diagonal_high_end(grid, sum) : diagonal_low_end(grid, sum), true);
    }
    /* Both doors open onto one corner, and one way between them is all the way round. */
    plot_set_ends(plot, (Point){0, 0}, (Point){0, 0});
}

const Family longest_walk_family = {
    .name = "longest-walk",
    .description = "one hand passes nearly every square twice",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
    .only_for = "poj3083",
};
