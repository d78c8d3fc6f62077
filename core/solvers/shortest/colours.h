/* For searches that go by two moves, and so take the goals of each colour of the checkerboard
 * apart. */
#pragma once

#include "core/solvers/shortest/methods.h"

typedef struct {
    const Case *maze;
    int32_t colour;
    int64_t longest; /* a route that is longer may be missed */
    Patience patience;
} Errand;

/* The fewest moves to a goal of the errand's colour, -1, or GAVE_UP. */
typedef int64_t ErrandFunction(const Errand *errand, Arena *scratch);

/* The colour of the goal that looks nearest goes first, and its route bounds the other search. */
static inline int64_t search_by_colour(ErrandFunction *search, const Case *maze, Patience patience,
                                       Arena *scratch) {
    int64_t least[2] = {INT64_MAX, INT64_MAX};
    for (uint32_t goal = 1; goal < maze->marker_count; goal++) {
        const Point at = maze->markers[goal];
        const int64_t distance = (int64_t)metric_distance(MANHATTAN, at, case_start(maze));
        least[colour_of(at)] = MIN(least[colour_of(at)], distance);
    }
    Errand errand = {maze, least[1] < least[0], INT64_MAX, patience};
    if (least[errand.colour] == 0)
        return 0;
    const ArenaMark mark = arena_mark(scratch);
    for (int turn = 0; turn < 2 && least[errand.colour] < errand.longest; turn++) {
        const int64_t moves = search(&errand, scratch);
        arena_rewind(scratch, mark);
        if (moves == GAVE_UP)
            return GAVE_UP;
        if (moves >= 0)
            errand.longest = MIN(errand.longest, moves);
        errand.colour ^= 1;
    }
    return errand.longest == INT64_MAX ? -1 : errand.longest;
}
