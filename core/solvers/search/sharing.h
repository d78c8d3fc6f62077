/* Cases that share a grid. */
#pragma once

#include "core/solver.h"

/* Calls `solve` for each run of cases on one grid, and rewinds `scratch` after it. */
static inline void solve_by_grid(SolveFunction *solve, const Case *cases, size_t count,
                                 Answer *answers, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && cases[end].grid.rows == cases[first].grid.rows)
            end++;
        solve(cases + first, end - first, answers + first, scratch);
        arena_rewind(scratch, mark);
    }
}
