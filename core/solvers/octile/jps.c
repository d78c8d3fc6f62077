#include "core/solvers/octile/methods.h"
#include "core/solvers/search/jumps.h"
#include "core/solvers/search/sharing.h"

static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    ISA_PICK(jump_octile)(cases, count, 1, ENDLESS_PATIENCE, answers, scratch);
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(solve_on_grid, cases, count, answers, scratch);
}

const Solver octile_jps = {
    .name = "jps",
    .description = "jump point search on bit rows",
    .solve = solve,
};
