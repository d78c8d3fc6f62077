/*
 * Breadth-first search from both ends, two moves at a time. Both ends share a queue, so that even
 * in one long corridor the processor has two things to do.
 */
#include "core/solvers/shortest/colours.h"
#include "core/solvers/shortest/corridors.h"
#include "core/solvers/shortest/methods.h"

/* The entries in a level, from which a loop of its own is worth a wrong prediction. */
enum { WIDE = 24 };

static bool both_ends_go_on(const Search *search) {
    unsigned ends = 0;
    if (search->head < search->level_end)
        ends |= 1U << search->head[0] % 2 | 1U << search->level_end[-1] % 2;
    if (search->level_end < search->tail)
        ends |= 1U << search->level_end[0] % 2 | 1U << search->tail[-1] % 2;
    return ends == 3;
}

/* The strides between the two ends, or -1. */
static int64_t run(Search *search, int64_t last_level, Arena *scratch) {
    ptrdiff_t burst = 1;
    while (both_ends_go_on(search) && search->level <= last_level) {
        make_room(search, scratch);
        open_level(search);
        const ptrdiff_t waiting = search->tail - search->head;
        bool have_met;
        if (waiting >= WIDE || search->level_end != search->tail) {
            have_met = take_out(search, MIN(search->level_end - search->head, BURST), false);
        } else {
            /* After a good stretch, another is likely just round the bend. */
            burst = hurry(search) ? 3 * waiting : MIN(2 * burst, BURST);
            have_met = take_out(search, burst, true);
        }
        if (have_met)
            return 2 * search->level - 1 + *search->head % 2;
    }
    return -1;
}

/* Visits a square of level 0. True if the other end has it too. */
static bool begin_on(Search *search, const Grid *grid, Point at, End end, Arena *scratch) {
    const uint32_t index = strides_index(grid, at);
    uint8_t open = search->squares[index];
    if (open == ONLY_WEST || open == ONLY_NORTH_WEST)
        return open != ONLY_WEST + end;
    const Point west = point_step(at, WEST), north = point_step(at, NORTH);
    if (grid_is_floor(grid, west) && grid_is_floor(grid, point_step(west, WEST)))
        open |= ONLY_WEST;
    if ((grid_is_floor(grid, west) || grid_is_floor(grid, north)) &&
        grid_is_floor(grid, point_step(west, NORTH)))
        open |= ONLY_NORTH_WEST;
    search->squares[index] = (uint8_t)(ONLY_WEST + end);
    make_room(search, scratch);
    search->tail = push(search, search->tail, 16 * index + end, open);
    return false;
}

/* A marker of colour 1 is replaced by its neighbours. */
static bool begin(Search *search, const Grid *grid, Point marker, End end, Arena *scratch) {
    if (colour_of(marker) == 0)
        return begin_on(search, grid, marker, end, scratch);
    for (Heading heading = WEST; heading <= SOUTH; heading++) {
        const Point next = point_step(marker, heading);
        if (grid_is_floor(grid, next) && begin_on(search, grid, next, end, scratch))
            return true;
    }
    return false;
}

static int64_t meet(const Errand *errand, Arena *scratch) {
    const Case *maze = errand->maze;
    const int32_t colour = errand->colour;
    Search search = {.squares = ISA_NAME(strides_of)(maze, scratch),
                     .onward = strides_onward(),
                     .steps = strides_steps(&maze->grid, scratch),
                     .capacity = 2 * STRIDES * (BURST + 2 * CONVOY)};
    search.queue = search.head = search.level_end = search.tail =
        arena_array(scratch, Entry, search.capacity);

    const int64_t first_moves = colour_of(case_start(maze)) + colour;
    begin(&search, &maze->grid, case_start(maze), FROM_START, scratch);
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        if (colour_of(maze->markers[goal]) == colour &&
            begin(&search, &maze->grid, maze->markers[goal], FROM_GOAL, scratch))
            return first_moves;

    const int64_t strides = run(&search, errand->longest / 4 + 1, scratch);
    return strides < 0 ? -1 : first_moves + 2 * strides;
}

int64_t ISA_NAME(two_move_search)(const Case *maze, Arena *scratch) {
    return search_by_colour(meet, maze, (Patience){0}, scratch);
}
