/* Recursive division: a wall with one gap splits each chamber in two. */
#include "gen/carve/lattice.h"
#include "gen/family.h"

typedef struct {
    uint8_t *corner;
    int32_t length, breadth; /* in cells, along the two headings below */
    Heading along, across;
} Chamber;

static void divide(const Lattice *lattice, Chamber chamber, Random *random) {
    for (;;) {
        const uint64_t coin = random_next(random) & 1;
        if (chamber.breadth + (int32_t)coin > chamber.length)
            chamber = (Chamber){chamber.corner, chamber.breadth, chamber.length, chamber.across,
                                chamber.along};
        if (chamber.breadth == 1)
            break;
        const int32_t cut = random_between(random, 1, chamber.length - 1);
        const int32_t gap = random_between(random, 0, chamber.breadth - 1);
        uint8_t *beyond = chamber.corner + (ptrdiff_t)cut * lattice->steps[chamber.along];
        beyond[gap * lattice->steps[chamber.across]] |=
            (uint8_t)(1 << heading_turn(chamber.along, 2));
        divide(
            lattice,
            (Chamber){beyond, chamber.length - cut, chamber.breadth, chamber.along, chamber.across},
            random);
        chamber.length = cut;
    }
    for (int32_t i = 0; i + 1 < chamber.length; i++)
        chamber.corner[i * lattice->steps[chamber.along]] |= (uint8_t)(1 << chamber.along);
}

static void carve(Plot *plot) {
    const Lattice lattice = lattice_new(plot);
    divide(&lattice, (Chamber){lattice.cells, lattice.columns, lattice.rows, EAST, SOUTH},
           plot->random);
    lattice_carve(&lattice, plot);
}

const Family division_family = {
    .name = "division",
    .description = "a perfect maze of long, straight walls",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
