/* The default solver: jump point search, unless the grid or the number of cases offers better. */
#include "core/solvers/octile/methods.h"
#include "core/solvers/roadmap/roadmap.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/sharing.h"
#include "core/solvers/shortest/methods.h"

/* What a roadmap would take for these cases, in the steps of recall_jumps(). */
static int64_t roadmap_price(const Grid *grid, size_t count) {
    const size_t nodes = ISA_PICK(roadmap_size)(grid);
    /* More cases get more landmarks. Linking the nodes costs little more than filling an atlas. */
    const size_t preparation = nodes * MIN(16 + count / 8, 200) + grid_squares(grid) / 8;
    const size_t query = 50 + nodes / 3 + (size_t)(grid->width + grid->height) / 3;
    /* Steps take longer as the atlas outgrows the caches. */
    enum { CACHED_NODES = 32768 };
    return (int64_t)((preparation + count * query) * CACHED_NODES /
                     (CACHED_NODES + MIN(nodes, 2 * CACHED_NODES)));
}

static void solve_prepared(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const RoadmapPlan plan = {OCTILE, .most_core = SIZE_MAX};
    const ArenaMark mark = arena_mark(scratch);
    if (ISA_PICK(recall_jumps)(cases, count, roadmap_price(&cases->grid, count), answers, scratch))
        return;
    arena_rewind(scratch, mark);
    if (!ISA_PICK(roadmap_solve)(&plan, cases, count, answers, scratch))
        ISA_PICK(recall_jumps)(cases, count, ENDLESS_PATIENCE, answers, scratch);
}

static void solve_out_of_sight(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    if (!grid_has_diagonals(&cases->grid)) {
        shortest_auto.solve(cases, count, answers, scratch);
        return;
    }
    const size_t done = jump_while_cheap(cases, count, answers, scratch);
    if (done < count)
        solve_prepared(cases + done, count - done, answers + done, scratch);
}

/* The grid is not looked at as a whole until a case needs a search. */
static void solve_on_grid(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const size_t done = ISA_PICK(jump_octile)(cases, count, 0, answers, scratch);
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
