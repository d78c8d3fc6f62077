#include "core/solvers/octile/methods.h"
#include "core/solvers/search/sharing.h"

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(ISA_PICK(jps_on_grid), cases, count, answers, scratch);
}

const Solver octile_jps = {
    .name = "jps",
    .description = "jump point search on bit rows",
    .solve = solve,
};
