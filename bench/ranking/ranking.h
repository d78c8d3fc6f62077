/* The timings of a bench run, as ranked tables. */
#pragma once

#include "bench/ranking/bench.h"

/* Every cell of a heat, then its ranking over all of them. */
void ranking_print(const Heat *heat);

/* "flood, then queue 2.1x, reference 14x": the ranking over all cells, to g_free. */
char *ranking_describe(const Heat *heat);
