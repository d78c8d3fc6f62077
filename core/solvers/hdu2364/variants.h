/* The ways to find an escape. For each, the start must not be on the edge. */
#pragma once

#include "core/solvers/hdu2364/search.h"

/* The fewest moves, or NO_ESCAPE. */
typedef uint32_t EscapeFunction(const Case *maze, Arena *scratch);

EscapeFunction escape_by_queue, escape_by_corridors, escape_by_best;

enum { PLANES_MAX_WIDTH = 128, PLANES_MAX_HEIGHT = 512 };

static inline bool planes_fit(const Grid *grid) {
    return grid->width <= PLANES_MAX_WIDTH && grid->height <= PLANES_MAX_HEIGHT;
}

/*
 * Carries a search from the start on as a flood, until `best` is the answer or the flood's front
 * is found shrunk to `narrow` squares. The walkers on those go back to the search.
 */
typedef void PlanesFunction(Search *search, int narrow);

ISA_DECLARE(PlanesFunction, planes_flood);
