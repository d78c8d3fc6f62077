/*
 * Loops everywhere, and an exit that is in reach only of a walker that may pass a turning:
 *
 *   X....    Coming from the right, the walker is turned into the dead end.
 *   #.##.
 */
#include "gen/carve/lattice.h"
#include "gen/carve/texture.h"
#include "gen/family.h"

enum { TRAP_ROWS = 3, TRAP_COLUMNS = 5 };

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    if (grid->width < TRAP_COLUMNS || grid->height < TRAP_ROWS + 2) {
        texture_open(grid);
        return;
    }
    Plot loops = *plot;
    loops.grid = grid_band(grid, TRAP_ROWS, grid->height - TRAP_ROWS);
    if (random_percent(plot->random, 50)) {
        texture_noise(&loops.grid, random_between(plot->random, 52, 64), plot->random);
    } else {
        const Lattice lattice = lattice_new(&loops);
        lattice_backtrack(&lattice, plot);
        lattice_braid(&lattice, 100, plot->random);
        lattice_carve(&lattice, &loops);
    }
    texture_line(grid, (Point){0, 0}, (Point){TRAP_COLUMNS - 1, 0});
    texture_line(grid, (Point){TRAP_COLUMNS - 1, 0}, (Point){TRAP_COLUMNS - 1, TRAP_ROWS});
    grid_set(grid, (Point){1, 1}, true);
    const Point start = random_point(plot->random, &loops.grid);
    plot_set_ends(plot, (Point){start.x, start.y + TRAP_ROWS}, (Point){0, 0});
}

const Family no_exit_family = {
    .name = "no-exit",
    .description = "cycles without end, and an exit that the rule of turning bars",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
    .only_for = "hdu2364",
};
