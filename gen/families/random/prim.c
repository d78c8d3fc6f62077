/* Prim's algorithm: a random cell beside the tree joins it. */
#include "gen/carve/lattice.h"
#include "gen/family.h"

/* CELL_TAKEN marks the cells that have been listed; this one, those that have joined. */
enum { CELL_JOINED = 64 };

static void carve(Plot *plot) {
    const Lattice lattice = lattice_new(plot);
    const ptrdiff_t south = lattice.steps[SOUTH];
    int32_t *listed = arena_array(plot->scratch, int32_t, lattice.columns * lattice.rows + 1);
    uint32_t count = 0;
    uint8_t *cell = lattice_random_cell(&lattice, plot->random);
    Random random = *plot->random;
    *cell = CELL_TAKEN | CELL_JOINED;
    for (;;) {
#pragma GCC unroll 4
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            uint8_t *next = cell + lattice.steps[heading];
            listed[count] = (int32_t)(next - lattice.cells);
            count += !(*next & CELL_TAKEN);
            *next |= CELL_TAKEN;
        }
        if (count == 0)
            break;
        const uint32_t chosen = random_below(&random, count);
        cell = lattice.cells + listed[chosen];
        listed[chosen] = listed[--count];
        const Heading towards =
            lattice_choose(lattice_neighbours(cell, south, CELL_JOINED), &random);
        *cell = (uint8_t)(CELL_TAKEN | CELL_JOINED | 1 << towards);
    }
    *plot->random = random;
    lattice_carve(&lattice, plot);
}

const Family prim_family = {
    .name = "prim",
    .description = "a bushy perfect maze, with many short dead ends",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
