/* The ways to find an escape. For each, the start must not be on the edge. */
#pragma once

#include "core/solvers/hdu2364/search.h"

/* The fewest moves, or NO_ESCAPE. */
typedef uint32_t EscapeFunction(const Case *maze, Arena *scratch);

EscapeFunction escape_by_queue, escape_by_corridors;
SolveFunction hdu2364_solve_best;

static inline Answer escape_answer(uint32_t moves) {
    return (Answer){{moves == NO_ESCAPE ? -1 : (int64_t)moves}};
}

enum { PLANES_MAX_WIDTH = 128, PLANES_MAX_HEIGHT = 512 };

static inline bool planes_fit(const Grid *grid) {
    return grid->width <= PLANES_MAX_WIDTH && grid->height <= PLANES_MAX_HEIGHT;
}

/* Roughly the cycles that a move of the flood takes. */
static inline size_t planes_cost(const Grid *grid) {
    static const uint8_t halves_per_row[ISA_COUNT] = {12, 2, 1};
    return (size_t)grid->height * halves_per_row[isa_best()] / (grid->width > 96 ? 1 : 2);
}

/*
 * Carries a search from the start on as a flood, until `best` is the answer, the flood has no
 * walker left, or its front is found shrunk to `narrow` squares. The walkers on those go back to
 * the search. With a `narrow` of 0 it is a flood and nothing else; else a long one also tries the
 * search from the edge.
 */
typedef void PlanesFunction(Search *search, int narrow);

ISA_DECLARE(PlanesFunction, planes_flood);
