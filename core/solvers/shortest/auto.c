/* The default solver. */
#include "core/solvers/flood/flood.h"
#include "core/solvers/roadmap/roadmap.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/sharing.h"
#include "core/solvers/shortest/methods.h"

static bool roadmap_pays(const RoadmapPlan *plan, const Grid *grid, size_t count) {
    /* A node takes as long to make as a search does for this many squares of the grid. */
    enum { SQUARES_PER_NODE = 600, FEWEST_CASES = 16 };
    if (count < FEWEST_CASES || flood_fits(grid))
        return false;
    const size_t nodes = ISA_PICK(roadmap_size)(grid);
    /* Only narrow corridors contract by much. */
    return count * grid_squares(grid) >= SQUARES_PER_NODE * nodes &&
           (nodes <= plan->most_core || !grid_has_diagonals(grid));
}

static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const RoadmapPlan plan = {MANHATTAN, .most_core = grid_squares(&cases->grid) / 40};
    if (!roadmap_pays(&plan, &cases->grid, count) ||
        !ISA_PICK(roadmap_solve)(&plan, cases, count, answers, scratch))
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
