/* The default: walkers one by one while they are few, and the flood or the queue where many. */
#include "core/solvers/hdu2364/variants.h"

uint32_t escape_by_corridors(const Case *maze, Arena *scratch) {
    const size_t widest = 32 + (size_t)MIN(maze->grid.width, maze->grid.height) / 8;
    const ArenaMark mark = arena_mark(scratch);
    Search search;
    search_from_start(&search, maze, widest, scratch);
    const bool is_known = search_run(&search, 100 + grid_squares(&maze->grid) / 256) ||
                          search_try_backwards(&search, widest * 2 / 3) ||
                          search_run(&search, SIZE_MAX);
    arena_rewind(scratch, mark);
    return is_known ? search.best : escape_by_queue(maze, scratch);
}

uint32_t escape_by_best(const Case *maze, Arena *scratch) {
    enum { TINY_SQUARES = 36, PATIENCE = 64, NARROW = 2, LOW_ROWS = 32, FRONT_ROWS = 80 };
    /* The rows that a flood covers in the time that it takes to move one walker. */
    static const int rows_per_walker[ISA_COUNT] = {7, 20, 32};
    const Grid *grid = &maze->grid;
    if (!planes_fit(grid))
        return escape_by_corridors(maze, scratch);
    if (grid_squares(grid) <= TINY_SQUARES)
        return escape_by_queue(maze, scratch);
    /* What the flood costs, in walkers. */
    const int cost = MAX(MIN(grid->height, FRONT_ROWS) / rows_per_walker[isa_best()], 2);
    const int widest = MAX(cost, grid->height < LOW_ROWS ? 2 : 3);
    Search search;
    search_from_start(&search, maze, (size_t)widest, scratch);
    const bool is_open = is_in_the_open(grid, search.start);
    if ((!is_open && search_run(&search, PATIENCE)) || search_try_backwards(&search, (size_t)cost))
        return search.best;
    if (is_open)
        ISA_PICK(planes_flood)(&search, NARROW);
    while (search_next_moves(&search) < search.best && !search_run(&search, SIZE_MAX))
        ISA_PICK(planes_flood)(&search, NARROW);
    return search.best;
}
