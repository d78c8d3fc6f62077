#include "core/solvers/octile/methods.h"
#include "core/solvers/search/sharing.h"

size_t jump_while_cheap(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    enum { FEWEST_CASES = 16, SQUARES_PER_STEP = 24 };
    const int64_t price = (int64_t)grid_squares(&cases->grid) / SQUARES_PER_STEP;
    const ArenaMark mark = arena_mark(scratch);
    const size_t done = ISA_PICK(jump_octile)(
        cases, count, count < FEWEST_CASES ? ENDLESS_PATIENCE : price, answers, scratch);
    arena_rewind(scratch, mark);
    return done;
}

static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const size_t done = jump_while_cheap(cases, count, answers, scratch);
    RecallJumps *recall = ISA_PICK(recall_jumps);
    if (done < count)
        recall(cases + done, count - done, ENDLESS_PATIENCE, answers + done, scratch);
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(solve_on_grid, cases, count, answers, scratch);
}

const Solver octile_jps = {
    .name = "jps",
    .description =
        "jump point search on bit rows, which keeps its jumps for the cases that share a grid",
    .solve = solve,
};
