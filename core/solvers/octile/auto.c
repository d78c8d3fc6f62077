/* The default solver: jump point search, unless the grid or the number of cases offers better. */
#include "core/solvers/octile/methods.h"
#include "core/solvers/roadmap/roadmap.h"
#include "core/solvers/search/sharing.h"
#include "core/solvers/shortest/methods.h"

/* A diagonal move needs a block of 2×2 floor. */
static bool has_diagonals(const Grid *grid) {
    const size_t words = grid_row_bytes(grid) / sizeof(uint64_t);
    const uint64_t *upper = grid->rows, *lower = grid_row(grid, 1);
    uint64_t before = 0;
    for (size_t word = 0; word < words; word++) {
        const uint64_t pairs = upper[word] & lower[word];
        if (pairs & (pairs << 1 | before >> 63))
            return true;
        before = pairs;
    }
    return false;
}

/* A search covers about the square of its distance, and a roadmap costs two of the whole grid. */
static bool roadmap_pays(const Case *cases, size_t count) {
    enum { FEWEST_CASES = 8, LEAST_REACH = 16 };
    if (count < FEWEST_CASES)
        return false;
    uint64_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t reach =
            metric_distance(MANHATTAN, case_start(&cases[i]), cases[i].markers[1]) + LEAST_REACH;
        covered += MIN(reach * reach / 4, grid_squares(&cases->grid) / 4);
    }
    return covered >= 2 * grid_squares(&cases->grid);
}

static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    if (!has_diagonals(&cases->grid)) {
        shortest_auto_solve(cases, count, answers, scratch);
        return;
    }
    const RoadmapPlan plan = {OCTILE, .most_core = SIZE_MAX};
    if (!roadmap_pays(cases, count) || !roadmap_solve(&plan, cases, count, answers, scratch))
        ISA_PICK(jps_on_grid)(cases, count, answers, scratch);
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(solve_on_grid, cases, count, answers, scratch);
}

const Solver octile_auto = {
    .name = "auto",
    .description = "jump point search, or a roadmap of a grid that many cases share",
    .solve = solve,
};
