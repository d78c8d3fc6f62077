#include "gen/carve/junction.h"

#include "gen/carve/texture.h"

Grid junction_carve(Plot *plot) {
    Grid *grid = &plot->grid;
    texture_line(grid, (Point){0, 0}, (Point){2, 0});
    grid_set(grid, (Point){1, 1}, true);
    plot_set_ends(plot, (Point){0, 0}, (Point){2, 0});
    return grid_band(grid, 2, grid->height - 2);
}
