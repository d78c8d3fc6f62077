/* Mazes of cells on even squares, joined by passages through the squares between them. */
#pragma once

#include "gen/plot.h"

/* A cell's low four bits are its passages, by Heading. One of the two cells need know of each. */
enum { CELL_PASSAGES = 15, CELL_TAKEN = 16, CELL_OUTSIDE = 32 };

typedef struct {
    uint8_t *cells; /* a byte each, in a frame of CELL_OUTSIDE | CELL_TAKEN */
    int32_t columns, rows;
    int32_t steps[4]; /* from a cell to its neighbour, by Heading */
} Lattice;

/* As many cells as fit the plot, none of them taken. */
Lattice lattice_new(const Plot *plot);

static inline uint8_t *lattice_cell(const Lattice *lattice, int32_t column, int32_t row) {
    return lattice->cells + (ptrdiff_t)row * lattice->steps[SOUTH] + column;
}

uint8_t *lattice_random_cell(const Lattice *lattice, Random *random);

/* The headings, as bits, in which a cell's neighbour has a flag, which must be a single bit. */
static inline unsigned lattice_neighbours(const uint8_t *cell, ptrdiff_t south, unsigned flag) {
    return ((cell[-1] & flag) << WEST | (cell[-south] & flag) << NORTH | (cell[1] & flag) << EAST |
            (cell[south] & flag) << SOUTH) /
           flag;
}

/* Each set of headings, repeated to fill twelve places of two bits: 1, 2, 3 and 4 all divide 12. */
extern const uint32_t lattice_choices[16];

/* One of a set of headings, which must not be empty. */
static inline Heading lattice_choose(unsigned headings, Random *random) {
    return (Heading)(lattice_choices[headings] >> 2 * random_below(random, 12) & 3);
}

/* Joins all the cells by a depth-first search. */
void lattice_backtrack(const Lattice *lattice, Plot *plot);

/* Gives so many dead ends in a hundred a second way out. */
void lattice_braid(const Lattice *lattice, uint32_t percent, Random *random);

/* Carves the cells and passages. Where a side is even, one line of passages is two squares long. */
void lattice_carve(const Lattice *lattice, Plot *plot);
