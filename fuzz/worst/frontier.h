/* How long the queue of a plain breadth-first search gets. */
#pragma once

#include "core/case.h"

/*
 * The most entries at once in a queue that starts at the first marker and tries west, north, east
 * and south, until it takes out another marker or is empty.
 */
int64_t frontier_widest(const Case *maze, Arena *scratch);
