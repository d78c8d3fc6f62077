/*
 * The default: junction by junction while they are few, and by flood or queue where they are many.
 * Costs are rough counts of cycles.
 */
#include "core/solvers/hdu2364/variants.h"

enum { JUNCTION_COST = 60, NARROW_SQUARES = 3 };

/* Where the way out is barred, that is often plain within a few junctions of the edge. */
static bool escape_backwards(const Case *maze, int64_t limit, uint32_t *moves, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Search search;
    const bool is_known =
        search_from_edge(&search, maze, (size_t)(limit / JUNCTION_COST / 2), scratch) &&
        search_run(&search, (Budget){.per_junction = JUNCTION_COST, .limit = limit});
    if (is_known)
        *moves = search.best;
    arena_rewind(scratch, mark);
    return is_known;
}

static uint32_t escape_small(const Case *maze, Arena *scratch) {
    static const int64_t quarter_cycles_a_row[ISA_COUNT] = {20, 5, 2};
    const int64_t step_cost = 15 + maze->grid.height * quarter_cycles_a_row[isa_best()] / 4;
    const Budget budget = {JUNCTION_COST, .per_level = step_cost, .limit = 5 * step_cost};
    Search search = search_from_start(maze, scratch);
    while (!search_run(&search, budget)) {
        if (!search.flood && escape_backwards(maze, 4 * step_cost, &search.best, scratch))
            break;
        ISA_PICK(planes_flood)(&search, NARROW_SQUARES);
    }
    return search.best;
}

static uint32_t escape_large(const Case *maze, Arena *scratch) {
    const int64_t map_cost = (int64_t)grid_squares(&maze->grid);
    const Budget budget = {JUNCTION_COST, .per_move = 8, .limit = map_cost / 4};
    const ArenaMark mark = arena_mark(scratch);
    Search search = search_from_start(maze, scratch);
    if (search_run(&search, budget))
        return search.best;
    arena_rewind(scratch, mark);
    uint32_t moves = NO_ESCAPE;
    return escape_backwards(maze, map_cost / 16, &moves, scratch) ? moves
                                                                  : escape_by_queue(maze, scratch);
}

uint32_t escape_by_best(const Case *maze, Arena *scratch) {
    return planes_fit(&maze->grid) ? escape_small(maze, scratch) : escape_large(maze, scratch);
}
