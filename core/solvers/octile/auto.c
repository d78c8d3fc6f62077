/* The default solver: jump point search, unless the grid or the number of cases offers better. */
#include "core/solvers/octile/methods.h"
#include "core/solvers/roadmap/roadmap.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/sharing.h"
#include "core/solvers/shortest/methods.h"

/* Tries jumps on a sample of the cases, with the patience that a roadmap would need for them. */
static bool roadmap_pays(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    enum { FEWEST_CASES = 8, MOST_SAMPLES = 16 };
    if (count < FEWEST_CASES)
        return false;
    const size_t samples = CLAMP(count / 32, 1, MOST_SAMPLES);
    const Grid *grid = &cases->grid;
    /* In steps of jump point search. More cases get more landmarks, which each node pays for. */
    const size_t nodes = roadmap_size(grid);
    const size_t preparation = nodes * MIN(24 + count / 16, 128) + grid_squares(grid) / 16;
    const size_t query = 16 + nodes / 5 + (size_t)(grid->width + grid->height) / 8;
    const size_t patience = samples * query + samples * preparation / count;
    const ArenaMark mark = arena_mark(scratch);
    const size_t stop =
        ISA_PICK(jump_octile)(cases, count, count / samples, (int64_t)patience, answers, scratch);
    arena_rewind(scratch, mark);
    return stop < count;
}

static void solve_out_of_sight(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const RoadmapPlan plan = {OCTILE, .most_core = SIZE_MAX};
    if (!grid_has_diagonals(&cases->grid))
        shortest_auto.solve(cases, count, answers, scratch);
    else if (!roadmap_pays(cases, count, answers, scratch) ||
             !roadmap_solve(&plan, cases, count, answers, scratch))
        ISA_PICK(jump_octile)(cases, count, 1, ENDLESS_PATIENCE, answers, scratch);
}

/* The grid is not looked at as a whole until a case needs a search. */
static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const size_t done = ISA_PICK(jump_octile)(cases, count, 1, 0, answers, scratch);
    if (done < count)
        solve_out_of_sight(cases + done, count - done, answers + done, scratch);
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(solve_on_grid, cases, count, answers, scratch);
}

const Solver octile_auto = {
    .name = "auto",
    .description = "jump point search, or a roadmap of a grid that many cases share",
    .solve = solve,
};
