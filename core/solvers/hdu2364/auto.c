/* The default: walkers one by one while they are few, and the flood or the queue where many. */
#include "core/solvers/hdu2364/variants.h"

static bool escape_backwards(const Case *maze, size_t widest, uint32_t *moves, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Search search;
    const bool is_known =
        search_from_edge(&search, maze, widest, scratch) && search_run(&search, SIZE_MAX);
    if (is_known)
        *moves = search.best;
    arena_rewind(scratch, mark);
    return is_known;
}

/*
 * Returns whether few walkers sufficed. A search that does not end soon is tried from the other
 * end, since a way out that is barred is mostly barred near the edge.
 */
static bool try_few_walkers(Search *search, const Case *maze, Arena *scratch) {
    enum { LEAST_SQUARES = 1024 }; /* below which a wide search is done as soon as tried again */
    const size_t squares = grid_squares(&maze->grid);
    if (search_run(search, 100 + squares / 256))
        return true;
    if (search->count > search->widest && squares < LEAST_SQUARES)
        return false;
    return escape_backwards(maze, search->widest * 2 / 3, &search->best, scratch) ||
           search_run(search, SIZE_MAX);
}

uint32_t escape_by_corridors(const Case *maze, Arena *scratch) {
    const size_t widest = 32 + (size_t)MIN(maze->grid.width, maze->grid.height) / 8;
    const ArenaMark mark = arena_mark(scratch);
    Search search;
    search_from_start(&search, maze, widest, scratch);
    const bool is_known = try_few_walkers(&search, maze, scratch);
    arena_rewind(scratch, mark);
    return is_known ? search.best : escape_by_queue(maze, scratch);
}

uint32_t escape_by_best(const Case *maze, Arena *scratch) {
    /* The rows that a flood covers in the time that it takes to move one walker. */
    static const int rows_per_walker[ISA_COUNT] = {3, 12, 24};
    if (!planes_fit(&maze->grid))
        return escape_by_corridors(maze, scratch);
    const int flood_cost = maze->grid.height / rows_per_walker[isa_best()]; /* in walkers */
    const int widest = 4 + flood_cost;
    Search search;
    search_from_start(&search, maze, (size_t)widest, scratch);
    const bool is_tiny = flood_cost == 0 && maze->grid.width < rows_per_walker[isa_best()];
    if (is_tiny)
        ISA_PICK(planes_flood)(&search, 0, scratch);
    if (is_tiny || try_few_walkers(&search, maze, scratch))
        return search.best;
    while (!search_run(&search, SIZE_MAX))
        ISA_PICK(planes_flood)(&search, widest / 3, scratch);
    return search.best;
}
