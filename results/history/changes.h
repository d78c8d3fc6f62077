/* The change points of many series, found on all cores. */
#pragma once

#include "results/database.h"

/*
 * Defines the aggregate change_points(series_id), which gives a JSON array of {id, before, after,
 * length}: the first timing of each new level, the two levels, and how many timings the new one
 * has.
 */
void changes_define_functions(Database *database);
