/* The methods for one case of `shortest`. Each returns the fewest moves, or -1. */
#pragma once

#include "core/solver.h"

/* Returned by a method that has used up its patience. */
enum { GAVE_UP = -2 };

#define ENDLESS_PATIENCE (INT64_MAX / 2)

/* What is taken from `scratch` is left for the caller to rewind. */
typedef int64_t Method(const Case *maze, Arena *scratch);

ISA_DECLARE(Method, two_move_search);

/* Gives up after visiting `patience` tiles. */
int64_t tiles_search(const Case *maze, int64_t patience, Arena *scratch);

/* Gives up after stopping at `patience` squares. */
int64_t corridors_search(const Case *maze, int64_t patience, Arena *scratch);

/* Answers each case by one method. */
static inline void solve_each(Method *method, const Case *cases, size_t count, Answer *answers,
                              Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    for (size_t i = 0; i < count; i++) {
        answers[i] = (Answer){{method(&cases[i], scratch)}};
        arena_rewind(scratch, mark);
    }
}

/* On a checkerboard. All routes between two colours have the same parity. */
static inline int32_t colour_of(Point at) {
    return (at.x ^ at.y) & 1;
}

static inline bool has_goal_of_colour(const Case *maze, int32_t colour) {
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        if (colour_of(maze->markers[goal]) == colour)
            return true;
    return false;
}

/* -1 counts as the farthest. */
static inline int64_t nearer_of(int64_t a, int64_t b) {
    return (uint64_t)a < (uint64_t)b ? a : b;
}

/* Picks a method by the look of the grid, and changes it if the search goes badly. */
Method shortest_auto_search;
SolveFunction shortest_auto_solve;

extern const Solver shortest_two_move_scalar, shortest_tiles, shortest_corridors;
