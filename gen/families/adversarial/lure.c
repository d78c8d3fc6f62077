/*
 * Every step into the room brings the goal nearer, but the way through it is two moves longer than
 * the corridor that starts off in the wrong direction.
 */
#include "gen/carve/texture.h"
#include "gen/family.h"

static void close_row(Grid *grid, int32_t y, int32_t gap) {
    grid_fill(grid, (Point){1, y}, (Point){grid->width - 1, y}, false);
    grid_fill(grid, (Point){gap, y}, (Point){gap, y}, true);
}

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    const Point corner = plot_corner(plot);
    texture_open(grid);
    if (corner.x < 2 || corner.y < 2) {
        plot_offer_ends(plot, (Point){0, 0}, corner);
        return;
    }
    grid_fill(grid, (Point){1, 1}, (Point){1, corner.y - 1}, false);
    grid_fill(grid, (Point){1, corner.y - 1}, (Point){corner.x, corner.y - 1}, false);
    if (corner.x >= 4 && corner.y >= 6 && random_percent(plot->random, 75)) {
        const int32_t gap = random_between(plot->random, MAX(4, corner.x * 3 / 4), corner.x);
        close_row(grid, corner.y - 5, gap);
        close_row(grid, corner.y - 3, gap - 2);
        close_row(grid, corner.y - 1, random_between(plot->random, gap, corner.x));
    }
    texture_pillars(grid, 4, plot->random);
    plot_set_free_ends(plot, (Point){1, 0}, corner);
}

const Family lure_family = {
    .name = "lure",
    .description = "a room that draws A* and greedy searches away from the shortest path",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
