/* Plain A*: a binary heap, the octile distance as its estimate, and ties broken by nearness. */
#include "core/solvers/octile/methods.h"
#include "core/solvers/search/frontier.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/sharing.h"

typedef struct {
    const Grid *grid;
    Frontier frontier;
    Visited opened;
    uint64_t *costs; /* of the opened squares */
} Search;

static inline void relax(Search *search, Point at, uint64_t cost) {
    uint64_t *known = &search->costs[grid_index(search->grid, at)];
    if (visited_add(&search->opened, at) || cost < *known) {
        *known = cost;
        frontier_push(&search->frontier, OCTILE, (Visit){.at = at, .cost = cost});
    }
}

static uint64_t least_cost(Search *search, const Case *maze) {
    visited_empty(&search->opened);
    frontier_start(&search->frontier, OCTILE, maze);
    for (Visit visit; frontier_next(&search->frontier, OCTILE, &visit);) {
        if (point_equal(visit.at, search->frontier.target))
            return visit.cost;
#pragma GCC unroll 4
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            const Point ahead = point_step(visit.at, heading);
            const Point aslant = point_step_diagonally(visit.at, heading);
            if (!grid_is_floor(search->grid, ahead))
                continue;
            relax(search, ahead, visit.cost + OCTILE.straight);
            if (diagonal_is_open(search->grid, visit.at, aslant))
                relax(search, aslant, visit.cost + OCTILE.diagonal);
        }
    }
    return COST_NONE;
}

static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const Grid *grid = &cases->grid;
    Search search = {grid, frontier_new(grid, scratch), visited_new(grid, scratch),
                     arena_array(scratch, uint64_t, grid_squares(grid))};
    for (size_t i = 0; i < count; i++)
        answers[i] = metric_answer(OCTILE, least_cost(&search, &cases[i]));
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    solve_by_grid(solve_on_grid, cases, count, answers, scratch);
}

const Solver octile_astar = {
    .name = "astar",
    .description = "plain A* with a binary heap",
    .solve = solve,
};
