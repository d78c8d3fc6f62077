/* For walkers that must turn whenever they can: a start that is two moves from the exit. */
#pragma once

#include "gen/plot.h"

/*
 *   @.X    A walker from @ is turned south at the middle square. Only on coming back from there
 *   #.#    may it turn east, to the exit beside X.
 *
 * Carves that into the top left, sets the ends, and returns the rows below as a grid, which the
 * walker enters at (1, 0). The plot must be at least 3×3.
 */
Grid junction_carve(Plot *plot);
