/* The default: walkers one by one while they are few, and the flood or the queue where many. */
#include "core/solvers/hdu2364/variants.h"

/* Where the way out is barred, that is often plain near the edge. */
static bool escape_backwards(const Case *maze, size_t widest, uint32_t *moves, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Search search;
    const bool is_known = search_from_edge(&search, maze, widest, scratch) && search_run(&search);
    if (is_known)
        *moves = search.best;
    arena_rewind(scratch, mark);
    return is_known;
}

uint32_t escape_by_corridors(const Case *maze, Arena *scratch) {
    const size_t widest = 32 + (size_t)MIN(maze->grid.width, maze->grid.height) / 8;
    const ArenaMark mark = arena_mark(scratch);
    Search search;
    search_from_start(&search, maze, widest, scratch);
    const bool is_known = search_run(&search);
    arena_rewind(scratch, mark);
    return is_known || escape_backwards(maze, widest, &search.best, scratch)
               ? search.best
               : escape_by_queue(maze, scratch);
}

uint32_t escape_by_best(const Case *maze, Arena *scratch) {
    /* The rows that a flood covers in the time that it takes to move one walker. */
    static const int rows_per_walker[ISA_COUNT] = {2, 8, 16};
    if (!planes_fit(&maze->grid))
        return escape_by_corridors(maze, scratch);
    const int widest = 6 + maze->grid.height / rows_per_walker[isa_best()];
    Search search;
    search_from_start(&search, maze, (size_t)widest, scratch);
    while (!search_run(&search)) {
        if (!search.flood && escape_backwards(maze, (size_t)widest / 2, &search.best, scratch))
            break;
        ISA_PICK(planes_flood)(&search, widest / 3, scratch);
    }
    return search.best;
}
