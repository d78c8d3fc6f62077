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
        plot_set_ends(plot, (Point){0, 0}, plot_corner(plot));
    } else {
        const Ends ends = winding_diagonals(grid, period, plot->random);
        plot_set_ends(plot, ends.first, ends.last);
    }
    /* A pillar or two, for variety. Off the edge and with floor all round, they block nothing. */
    for (int32_t tries = 0; tries < 6; tries++) {
        const Point at = random_point(plot->random, grid);
        bool is_clear = true;
        for (int32_t i = 0; i < 9; i++)
            is_clear &= grid_is_floor(grid, (Point){at.x + i % 3 - 1, at.y + i / 3 - 1});
        if (is_clear)
            grid_set(grid, at, false);
    }
}

const Family many_paths_family = {
    .name = "many-paths",
    .description = "astronomically many shortest paths",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
