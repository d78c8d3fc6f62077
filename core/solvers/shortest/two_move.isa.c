/*
 * Breadth-first search from both ends, two moves at a time. Both ends share a queue, so that even
 * in one long corridor the processor has two things to do. Taking out a square pushes all of its
 * strides by one store, with no branch.
 */
#include "core/solvers/search/grow.h"
#include "core/solvers/shortest/methods.h"
#include "core/solvers/shortest/strides.h"

/* 16 * the square's index + 2 * the stride that led to it + the End that it came from. */
typedef uint32_t Entry;
typedef enum { FROM_START, FROM_GOAL } End;

/* Entries in pairs, so that the scalar build also adds two at a time. */
typedef uint64_t Entries
    __attribute__((vector_size(MIN(ISA_VECTOR_BYTES, STRIDES * sizeof(Entry)))));

enum { BURST = 256 }; /* entries taken out between checks on the queue */

typedef struct {
    uint8_t *squares; /* open strides, or once visited ONLY_WEST + the End that came */
    const Onward *onward;
    /* For each set of strides, what to add to an entry. `bias` keeps it from being negative. */
    Entry (*offsets)[STRIDES];
    Entry bias;
    /* Each level has the start's entries, then the goal's. */
    Entry *queue, *head, *level_end, *tail;
    size_t capacity;
    int64_t level;
} Search;

static void fill_offsets(Search *search, int32_t pitch) {
    const int32_t steps[STRIDES] = {-2, -pitch - 1, -2 * pitch, 1 - pitch,
                                    2,  pitch + 1,  2 * pitch,  pitch - 1};
    search->bias = 16 * (Entry)pitch;
    memset(search->offsets[0], 0, sizeof search->offsets[0]);
    for (unsigned stride = 0; stride < STRIDES; stride++)
        for (unsigned lower = 0; lower < 1U << stride; lower++) {
            Entry *offsets = memcpy(search->offsets[lower + (1U << stride)], search->offsets[lower],
                                    sizeof search->offsets[0]);
            offsets[search->onward->count[lower]] =
                search->bias + (Entry)(8 * steps[stride]) + 2 * stride;
        }
}

static inline Entry *push(const Search *search, Entry *tail, Entry from, uint8_t strides) {
    /* Near the top row this is negative, and then the lower half's carry cancels the borrow. */
    const uint64_t base = ((uint64_t)(from & ~14U) - search->bias) * (UINT64_C(1) << 32 | 1);
#pragma GCC unroll 4
    for (size_t done = 0; done < STRIDES; done += sizeof(Entries) / sizeof(Entry)) {
        Entries entries;
        memcpy(&entries, search->offsets[strides] + done, sizeof entries);
        entries += base;
        memcpy(tail + done, &entries, sizeof entries);
    }
    return tail + search->onward->count[strides];
}

static void make_room(Search *search, Arena *scratch) {
    if (search->tail + STRIDES * BURST <= search->queue + search->capacity)
        return;
    const ptrdiff_t waiting = search->tail - search->head;
    memmove(search->queue, search->head, (size_t)waiting * sizeof(Entry));
    if ((size_t)waiting > search->capacity / 2)
        search->queue = grow_array(scratch, search->queue, &search->capacity, sizeof(Entry));
    search->level_end = search->queue + (search->level_end - search->head);
    search->head = search->queue;
    search->tail = search->queue + waiting;
}

/* The strides between the two ends if they meet within one burst, else -1. */
static int64_t run_burst(Search *search) {
    const Search fixed = *search;
    Entry *head = fixed.head, *level_end = fixed.level_end, *tail = fixed.tail;
    int64_t level = fixed.level;
    for (const Entry *stop = head + BURST; head != stop && head != tail; head++) {
        const bool is_new_level = head == level_end;
        level += is_new_level;
        level_end += (tail - level_end) & -(ptrdiff_t)is_new_level;
        const Entry entry = *head, end = entry % 2;
        const uint8_t open = fixed.squares[entry / 16];
        if (open + end == ONLY_NORTH_WEST)
            return 2 * level - 1 + end;
        fixed.squares[entry / 16] = (uint8_t)(ONLY_WEST + end);
        tail = push(&fixed, tail, entry, fixed.onward->strides[entry / 2 % STRIDES][open]);
    }
    search->head = head;
    search->level_end = level_end;
    search->tail = tail;
    search->level = level;
    return -1;
}

static bool both_ends_go_on(const Search *search) {
    unsigned ends = 0;
    if (search->head < search->level_end)
        ends |= 1U << search->head[0] % 2 | 1U << search->level_end[-1] % 2;
    if (search->level_end < search->tail)
        ends |= 1U << search->level_end[0] % 2 | 1U << search->tail[-1] % 2;
    return ends == 3;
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

/* The moves to the nearest goal of one colour. */
static int64_t meet(const Case *maze, int32_t colour, Arena *scratch) {
    Search search = {.squares = ISA_NAME(strides_of)(maze, scratch),
                     .onward = strides_onward(),
                     .offsets = arena_take(scratch, 256 * sizeof *search.offsets),
                     .capacity = 2 * STRIDES * BURST};
    search.queue = search.head = search.level_end = search.tail =
        arena_array(scratch, Entry, search.capacity);
    fill_offsets(&search, strides_pitch(&maze->grid));

    const int64_t first_moves = colour_of(case_start(maze)) + colour;
    begin(&search, &maze->grid, case_start(maze), FROM_START, scratch);
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        if (colour_of(maze->markers[goal]) == colour &&
            begin(&search, &maze->grid, maze->markers[goal], FROM_GOAL, scratch))
            return first_moves;

    /* An end with nothing left to visit has passed every square that the other could have marked.
     */
    do {
        make_room(&search, scratch);
        const int64_t strides = run_burst(&search);
        if (strides >= 0)
            return first_moves + 2 * strides;
    } while (both_ends_go_on(&search));
    return -1;
}

int64_t ISA_NAME(two_move_search)(const Case *maze, Arena *scratch) {
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        if (point_equal(maze->markers[goal], case_start(maze)))
            return 0;
    const ArenaMark mark = arena_mark(scratch);
    int64_t best = -1;
    for (int32_t colour = 0; colour < 2; colour++) {
        if (has_goal_of_colour(maze, colour))
            best = nearer_of(best, meet(maze, colour, scratch));
        arena_rewind(scratch, mark);
    }
    return best;
}
