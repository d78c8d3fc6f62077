/* Wilson's algorithm: random walks join the tree, with their loops erased. */
#include "gen/carve/lattice.h"
#include "gen/family.h"

/*
 * A walk along a thin lattice takes the square of its length to find a lone root. There the tree
 * starts as a trunk from end to end, which gives up a little of the evenness.
 */
static void plant_trunk(const Lattice *lattice, Random *random) {
    const Heading forwards = lattice->columns > lattice->rows ? EAST : SOUTH;
    uint8_t *cell = lattice->cells;
    while (!(cell[lattice->steps[forwards]] & CELL_OUTSIDE)) {
        const unsigned taken = lattice_neighbours(cell, lattice->steps[SOUTH], CELL_TAKEN);
        const Heading heading =
            lattice_choose(15 ^ (taken | 1 << heading_turn(forwards, 2)), random);
        *cell = (uint8_t)(CELL_TAKEN | 1 << heading);
        cell += lattice->steps[heading];
    }
    *cell = CELL_TAKEN;
}

/* Each cell keeps the heading by which the walk last left it, and that erases the loops. */
static void join(const Lattice *lattice, uint8_t *from, Random *random) {
    const Lattice shape = *lattice;
    uint64_t bits = 0;
    uint8_t *cell = from;
    for (unsigned step = 0;; step++, bits >>= 2) {
        if (step % 32 == 0)
            bits = random_next(random);
        *cell = bits & 3;
        cell += shape.steps[bits & 3];
        if (G_LIKELY(!(*cell & CELL_TAKEN)))
            continue;
        if (!(*cell & CELL_OUTSIDE))
            break;
        cell -= shape.steps[bits & 3];
    }
    for (cell = from; !(*cell & CELL_TAKEN);) {
        const unsigned heading = *cell;
        *cell = (uint8_t)(CELL_TAKEN | 1 << heading);
        cell += shape.steps[heading];
    }
}

static void carve(Plot *plot) {
    const Lattice lattice = lattice_new(plot);
    if (MAX(lattice.columns, lattice.rows) > 4 * MIN(lattice.columns, lattice.rows))
        plant_trunk(&lattice, plot->random);
    else
        *lattice_cell(&lattice, lattice.columns / 2, lattice.rows / 2) = CELL_TAKEN;
    const uint8_t *end = lattice_cell(&lattice, 0, lattice.rows);
    for (uint8_t *cell = lattice.cells; cell < end; cell++)
        if (!(*cell & CELL_TAKEN))
            join(&lattice, cell, plot->random);
    lattice_carve(&lattice, plot);
}

const Family wilson_family = {
    .name = "wilson",
    .description = "a perfect maze, drawn evenly from all that there are",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
