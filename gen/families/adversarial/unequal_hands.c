/* Both doors open onto one corner of a perfect maze. */
#include "gen/carve/lattice.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const Lattice lattice = lattice_new(plot);
    lattice_backtrack(&lattice, plot);
    lattice_carve(&lattice, plot);
    plot_set_ends(plot, (Point){0, 0}, (Point){0, 0});
}

const Family unequal_hands_family = {
    .name = "unequal-hands",
    .description = "one hand is out in three squares, the other tours the whole maze",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
    .only_for = "poj3083",
};
