/* The Moving AI benchmark formats: a map, and a scenario of queries on maps. */
#pragma once

#include "core/formats/format.h"

/* Reads a map into a grid that the batch owns. */
bool map_read(const Source *source, Batch *batch, Grid *grid, GError **error);

void map_print(const Grid *grid, GString *text);

/* Appends a scenario's line, after the version line if `text` is empty. `cost` is -1 for none. */
void scenario_print(const char *map_name, const Case *maze, Point goal, double cost, GString *text);
