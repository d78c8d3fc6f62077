#include "gen/carve/lattice.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const Lattice lattice = lattice_new(plot);
    lattice_backtrack(&lattice, plot);
    lattice_carve(&lattice, plot);
}

const Family backtracker_family = {
    .name = "backtracker",
    .description = "a perfect maze of long, winding corridors",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
