/* Markers, doors and exits, placed so that a case is worth solving. */
#pragma once

#include "gen/plot.h"

/* Adds them to the draft that the plot is a part of. They make no loop in a maze that has none. */
void markers_place(const Plot *plot, const Problem *problem, Tier tier, Draft *draft);
