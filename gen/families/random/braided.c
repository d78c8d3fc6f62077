#include "gen/carve/lattice.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const Lattice lattice = lattice_new(plot);
    lattice_backtrack(&lattice, plot);
    lattice_braid(&lattice, (uint32_t)random_between(plot->random, 50, 100), plot->random);
    lattice_carve(&lattice, plot);
}

const Family braided_family = {
    .name = "braided",
    .description = "a maze with loops in place of most dead ends",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
