/*
 * The default. A maze starts in the crowd. If that does not finish it, its walkers go one by one
 * while they are few, and in the flood or the queue where many.
 */
#include "core/solvers/hdu2364/crowd.h"
#include "core/solvers/hdu2364/variants.h"

static size_t widest_before_queue(const Grid *grid) {
    return 16 + (size_t)MIN(grid->width, grid->height) / 8;
}

static uint32_t finish_by_queue(Search *search, const Case *maze) {
    const ArenaMark mark = arena_mark(search->scratch);
    const bool is_known = search_run(search, 100 + grid_squares(&maze->grid) / 256) ||
                          search_try_backwards(search, SIZE_MAX) || search_run(search, SIZE_MAX);
    arena_rewind(search->scratch, mark);
    return is_known ? search->best : escape_by_queue(maze, search->scratch);
}

uint32_t escape_by_corridors(const Case *maze, Arena *scratch) {
    Search search;
    search_from_start(&search, maze, widest_before_queue(&maze->grid), scratch);
    return finish_by_queue(&search, maze);
}

static size_t widest_before_flood(const Grid *grid) {
    enum { CYCLES_PER_WALKER = 24 };
    return MAX(planes_cost(grid) / CYCLES_PER_WALKER, 2);
}

static uint32_t finish_by_flood(Search *search, bool is_widening) {
    enum { PATIENCE = 64 };
    const int narrow = (int)MAX(search->widest * 2 / 3, 2);
    if (is_widening && search->widest <= CROWD_WIDEST)
        ISA_PICK(planes_flood)(search, narrow);
    else if (search_run(search, PATIENCE) || search_try_backwards(search, SIZE_MAX))
        return search->best;
    while (search_next_moves(search) < search->best && !search_run(search, SIZE_MAX))
        ISA_PICK(planes_flood)(search, narrow);
    return search->best;
}

static uint32_t finish(const Case *maze, const Progress *progress, Arena *scratch) {
    const Grid *grid = &maze->grid;
    const bool may_flood = planes_fit(grid);
    Search search;
    search_open(&search, maze, may_flood ? widest_before_flood(grid) : widest_before_queue(grid),
                scratch);
    search.count = progress->count;
    memcpy(search.queue, progress->walkers, sizeof progress->walkers);
    return may_flood ? finish_by_flood(&search, progress->is_widening)
                     : finish_by_queue(&search, maze);
}

void hdu2364_solve_best(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Progress progress[CROWD_MOST_MAZES];
    for (size_t i = 0; i < count; i++) {
        if (i % CROWD_MOST_MAZES == 0)
            crowd_walk(cases + i, MIN(count - i, CROWD_MOST_MAZES), progress, scratch);
        const Progress *own = &progress[i % CROWD_MOST_MAZES];
        answers[i] = escape_answer(own->count ? finish(&cases[i], own, scratch) : own->best);
        arena_rewind(scratch, mark);
    }
}
