/*
 * In a diagonal corridor four squares wide, every move multiplies the paths by 1.6. For the
 * squares that it takes up, no other width gives more.
 */
#include "gen/carve/texture.h"
#include "gen/carve/winding.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    const int32_t period = random_between(plot->random, 5, 6);
    if (MIN(grid->width, grid->height) < 2 * period) {
        texture_open(grid);
        plot_set_free_ends(plot, (Point){0, 0}, plot_corner(plot));
    } else {
        const int32_t first = random_between(plot->random, 2, 4);
        const Ends ends = winding_diagonals(grid, period, first, plot->random);
        plot_set_free_ends(plot, ends.first, ends.last);
    }
    texture_pillars(grid, 16, plot->random);
}

const Family many_paths_family = {
    .name = "many-paths",
    .description = "astronomically many shortest paths",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
