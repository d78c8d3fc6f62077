/* The default solver. */
#include "core/solvers/flood/flood.h"
#include "core/solvers/roadmap/roadmap.h"
#include "core/solvers/search/sharing.h"
#include "core/solvers/shortest/methods.h"

/* A node of a roadmap takes as long to make as a search does for this many squares of the grid. */
enum { SQUARES_PER_NODE = 600, FEWEST_CASES = 16 };

static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const size_t squares = grid_squares(&cases->grid);
    const RoadmapPlan plan = {MANHATTAN, .most_core = squares / 16};
    const bool roadmap_pays = count >= FEWEST_CASES && !flood_fits(&cases->grid) &&
                              count * squares >= SQUARES_PER_NODE * roadmap_size(&cases->grid);
    if (!roadmap_pays || !roadmap_solve(&plan, cases, count, answers, scratch))
        solve_each(ISA_PICK(choose_search), cases, count, answers, scratch);
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(solve_on_grid, cases, count, answers, scratch);
}

const Solver shortest_auto = {
    .name = "auto",
    .description = "picks a method by the grid, and prepares a grid that many cases share",
    .solve = solve,
};
