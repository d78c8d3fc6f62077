#include "core/solvers/hdu2364/search.h"

enum { ROUND_SLACK = 48, LONE_WALKERS = 2, LONG_RUN = 12, FEWEST_LEVELS = 3, MOST_LEVELS = 48 };
enum { VERY_LONG_RUN = 64 };

/* What a move adds to an arrival that faces west. */
#define MOVE(heading, step)                                                                        \
    ((UINT64_C(1) << ARRIVAL_MOVES_SHIFT) + ((uint64_t)(heading) << ARRIVAL_HEADING_SHIFT) +       \
     (uint64_t)(step))

/* By set of ways. Of two, the second lies opposite to the first. */
static const uint64_t first_move[16] = {
    [1 << WEST] = MOVE(WEST, -1),
    [1 << EAST] = MOVE(EAST, 1),
    [1 << WEST | 1 << EAST] = MOVE(WEST, -1),
    [1 << NORTH] = MOVE(NORTH, -65536),
    [1 << SOUTH] = MOVE(SOUTH, 65536),
    [1 << NORTH | 1 << SOUTH] = MOVE(NORTH, -65536),
};
static const uint64_t second_move[16] = {
    [1 << WEST | 1 << EAST] = MOVE(EAST, 1),
    [1 << NORTH | 1 << SOUTH] = MOVE(SOUTH, 65536),
};
static const uint8_t count_of[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

/* Notes a walker that has come to the end of its way. */
static __attribute__((noinline)) void stop_walker(Search *search, Arrival arrival) {
    if (grid_on_edge(&search->grid, arrival_square(arrival)) != search->is_backwards)
        search->best = MIN(search->best, arrival_moves(arrival));
}

/* Where the rule of turning sends a walker back along a corridor, it need not be run again. */
static Arrival run(Search *search, Arrival from) {
    if ((from & ARRIVAL_STATE_BITS) == search->way_back) {
        search->way_back = 0;
        return (from & ~ARRIVAL_STATE_BITS) + search->way_back_end;
    }
    const Arrival to = run_corridor(&search->grid, from, search->start);
    const uint32_t moves = arrival_moves(to) - arrival_moves(from);
    if (moves >= VERY_LONG_RUN && !point_equal(arrival_square(to), search->start)) {
        search->way_back = arrival_reversed(to);
        search->way_back_end = arrival_reversed(from) | (uint64_t)moves << ARRIVAL_MOVES_SHIFT;
    }
    return to;
}

/*
 * Moves walkers on until the next has made `moves`, they are too many, or the queue nears its end.
 * Returns how many it moved.
 */
static size_t run_round(Search *search, uint32_t moves) {
    const Grid grid = search->grid;
    const uint32_t start = place_of(search->start);
    const size_t widest = search->widest;
    const Arrival bound = arrival_at((Point){0, 0}, moves);
    uint8_t *restrict left = search->left;
    Arrival *head = search->queue, *tail = head + search->count;
    const Arrival *const end = tail + search->count + ROUND_SLACK;
    for (; (size_t)(tail - head) - 1 < widest && *head < bound && tail < end; head++) {
        const Arrival arrival = *head;
        const Point at = arrival_square(arrival);
        if (G_UNLIKELY((uint32_t)(at.x - 1) >= (uint32_t)(grid.width - 2) ||
                       (uint32_t)(at.y - 1) >= (uint32_t)(grid.height - 2) ||
                       (uint32_t)arrival == start)) {
            stop_walker(search, arrival);
            continue;
        }
        if (G_UNLIKELY((arrival & ARRIVAL_STATE_BITS) == search->way_back)) {
            search_add_sleeper(search, run(search, *head++));
            break;
        }
        const size_t square = grid_index(&grid, at);
        const unsigned shift = square % 2 * 4, before = left[square / 2];
        const unsigned allowed = ways_on(arrival_heading(arrival), open_sides(&grid, at));
        const unsigned ways = allowed & ~(before >> shift);
        tail[1] = arrival_facing(arrival, WEST) + second_move[ways];
        left[square / 2] = (uint8_t)(before | allowed << shift);
        tail[0] = arrival_facing(arrival, WEST) + first_move[ways];
        tail += count_of[ways];
    }
    search->count = (size_t)(tail - head);
    memmove(search->queue, head, search->count * sizeof *head);
    return (size_t)(head - search->queue);
}

void search_add_sleeper(Search *search, Arrival arrival) {
    size_t place = search->sleeper_count++;
    for (; place > 0 && search->sleepers[place - 1] < arrival; place--)
        search->sleepers[place] = search->sleepers[place - 1];
    search->sleepers[place] = arrival;
}

static uint32_t first_sleeper_moves(const Search *search) {
    return search->sleeper_count ? arrival_moves(search->sleepers[search->sleeper_count - 1])
                                 : NO_ESCAPE;
}

/* Returns whether any of the walkers got far. */
static bool run_corridors(Search *search) {
    bool got_far = false;
    while (search->count) {
        const Arrival from = search->queue[--search->count];
        const Arrival to = run(search, from);
        got_far |= arrival_moves(to) - arrival_moves(from) >= LONG_RUN;
        search_add_sleeper(search, to);
    }
    return got_far;
}

bool search_run(Search *search, size_t patience) {
    if (search->count > search->widest)
        return false;
    if (!search->left) {
        const size_t bytes = grid_squares(&search->grid) / 2 + 1;
        search->left = memset(arena_take(search->scratch, bytes), 0, bytes);
    }
    search->queue = memmove(search->room, search->queue, search->count * sizeof(Arrival));
    size_t moved = 0;
    uint32_t levels = 4 * FEWEST_LEVELS; /* between tries at running */
    uint32_t next_try = levels;          /* so at once, for walkers that have come far */
    for (uint32_t now = 0; (now = search_next_moves(search)) < search->best;) {
        if (search->count > search->widest || moved > patience)
            return false;
        if (now >= next_try) {
            const bool may_run =
                search->count <= LONE_WALKERS &&
                search->sleeper_count + LONE_WALKERS + MOST_HANDED_BACK < MOST_SLEEPERS;
            levels =
                may_run && run_corridors(search) ? FEWEST_LEVELS : MIN(2 * levels, MOST_LEVELS);
            now = search_next_moves(search);
            next_try = now + levels;
        }
        while (first_sleeper_moves(search) <= now + 1)
            search->queue[search->count++] = search->sleepers[--search->sleeper_count];
        moved +=
            run_round(search, MIN(MIN(next_try, search->best), first_sleeper_moves(search) - 1));
    }
    return true;
}

void search_open(Search *search, const Case *maze, size_t widest, Arena *scratch) {
    search->grid = maze->grid;
    search->start = case_start(maze);
    search->best = NO_ESCAPE;
    search->queue = search->room =
        arena_array(scratch, Arrival, 2 * (widest + MOST_SLEEPERS) + ROUND_SLACK + 2);
    search->count = search->sleeper_count = 0;
    search->widest = widest;
    search->left = NULL;
    search->way_back = 0;
    search->scratch = scratch;
    search->flood = NULL;
    search->is_backwards = search->has_tried_backwards = false;
}

void search_from_start(Search *search, const Case *maze, size_t widest, Arena *scratch) {
    search_open(search, maze, widest, scratch);
    search->count = list_first_moves(&maze->grid, search->start, search->queue);
}

/* Where walkers would soon be too many. The smaller the grid, the less a try can win. */
static bool sets_out_in_the_open(const Search *search) {
    enum { LARGE_SQUARES = 4096 };
    const bool is_large = grid_squares(&search->grid) >= LARGE_SQUARES;
    for (size_t i = 0; i < search->count; i++) {
        const Point at = arrival_square(search->queue[i]);
        if (is_large ? is_in_the_open(&search->grid, at) : open_blocks(&search->grid, at) != 0)
            return true;
    }
    return false;
}

bool search_try_backwards(Search *search, size_t patience) {
    enum { LEAST_SQUARES = 1024 }; /* below which a wide search is done as soon as tried again */
    if (grid_squares(&search->grid) < LEAST_SQUARES || search->has_tried_backwards)
        return false;
    search->has_tried_backwards = true;
    const size_t widest = MAX(search->widest * 2 / 3, 3);
    const ArenaMark mark = arena_mark(search->scratch);
    Search back;
    const Case maze = {search->grid, &search->start, .marker_count = 1};
    search_open(&back, &maze, widest, search->scratch);
    back.is_backwards = true;
    back.count = list_ways_in(&back.grid, widest, back.queue);
    const bool is_known =
        !sets_out_in_the_open(&back) && (!back.count || search_run(&back, patience));
    if (is_known)
        search->best = back.best;
    arena_rewind(search->scratch, mark);
    return is_known;
}
