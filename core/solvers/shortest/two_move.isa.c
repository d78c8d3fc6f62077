/*
 * Breadth-first search from both ends, two moves at a time. Both ends share a queue, so that even
 * in one long corridor the processor has two things to do. Taking out a square pushes all of its
 * strides by one store, with no branch.
 */
#include "core/solvers/flood/lanes.h"
#include "core/solvers/search/grow.h"
#include "core/solvers/shortest/colours.h"
#include "core/solvers/shortest/methods.h"
#include "core/solvers/shortest/strides.h"

/* 16 * the square's index + 2 * the stride that led to it + the End that it came from. */
typedef uint32_t Entry;
#define STRIDE_BITS 14U
typedef enum { FROM_START, FROM_GOAL } End;

enum {
    BURST = 256, /* the most entries taken out between checks on the queue */
    WIDE = 24,   /* entries in a level, from which a loop of its own is worth a wrong prediction */
    CONVOY = 16, /* the most entries that cruise together */
};

typedef struct {
    uint8_t *squares; /* open strides, or once visited ONLY_WEST + the End that came */
    const Onward *onward;
    int32_t (*offsets)[STRIDES]; /* for each set of strides, what they add to an entry */
    /* Each level has the start's entries, then the goal's. */
    Entry *queue, *head, *level_end, *tail;
    size_t capacity;
    int64_t level;
} Search;

static void fill_offsets(Search *search, int32_t pitch) {
    const int32_t steps[STRIDES] = {-2, -pitch - 1, -2 * pitch, 1 - pitch,
                                    2,  pitch + 1,  2 * pitch,  pitch - 1};
    int32_t halves[2][16][4] = {0}; /* for the strides in each half of a byte */
    UNROLLED for (int32_t half = 0; half < 2; half++)
        UNROLLED for (int32_t set = 0; set < 16; set++)
            UNROLLED for (int32_t stride = 4 * half, count = 0; stride < 4 * half + 4;
                          stride++) if (set >> stride % 4 & 1) halves[half][set][count++] =
                8 * steps[stride] + 2 * stride;
    int32_t(*offsets)[STRIDES] = search->offsets;
    for (size_t high = 0; high < 16; high++)
        UNROLLED for (unsigned low = 0; low < 16; low++, offsets++) {
            memcpy(*offsets, halves[0][low], sizeof halves[0][low]);
            memcpy(*offsets + __builtin_popcount(low), halves[1][high], sizeof halves[1][high]);
        }
}

TEMPLATE Entry *push(const Search *search, Entry *tail, Entry from, size_t strides) {
#if LANE_COUNT == 1
    /* The first few are mostly all. */
    const size_t count = search->onward->count[strides];
    const int32_t *offsets = search->offsets[strides];
    UNROLLED for (size_t i = 0; i < 3; i++) tail[i] = (from & ~STRIDE_BITS) + (Entry)offsets[i];
    for (size_t i = 3; i < count; i++)
        tail[i] = (from & ~STRIDE_BITS) + (Entry)offsets[i];
#else
    Entry __attribute__((vector_size(STRIDES * sizeof(Entry)))) entries;
    memcpy(&entries, search->offsets[strides], sizeof entries);
    entries += from & ~STRIDE_BITS;
    memcpy(tail, &entries, sizeof entries);
#endif
    return tail + search->onward->count[strides];
}

static void make_room(Search *search, Arena *scratch) {
    if (search->tail + STRIDES * (BURST + 2 * CONVOY) <= search->queue + search->capacity)
        return;
    const ptrdiff_t waiting = search->tail - search->head;
    memmove(search->queue, search->head, (size_t)waiting * sizeof(Entry));
    if ((size_t)waiting > search->capacity / 2)
        search->queue = grow_array(scratch, search->queue, &search->capacity, sizeof(Entry));
    search->level_end = search->queue + (search->level_end - search->head);
    search->head = search->queue;
    search->tail = search->queue + waiting;
}

TEMPLATE size_t strides_from(const Search *search, Entry entry) {
    return search->onward->strides[search->squares[entry / 16]][entry % 16];
}

TEMPLATE void mark(const Search *search, Entry entry) {
    search->squares[entry / 16] = (uint8_t)(ONLY_WEST + entry % 2);
}

/* Takes out up to `count` entries. True if the ends meet, at the entry that is then at the head. */
TEMPLATE bool take_out(Search *shared, ptrdiff_t count, bool crosses_levels) {
    Search search = *shared;
    const Entry *stop = search.head + count;
    for (; search.head != stop && (!crosses_levels || search.head != search.tail); search.head++) {
        if (crosses_levels) {
            const bool is_new_level = search.head == search.level_end;
            search.level += is_new_level;
            search.level_end += (search.tail - search.level_end) & -(ptrdiff_t)is_new_level;
        }
        const Entry entry = *search.head;
        const size_t strides = strides_from(&search, entry);
        if (strides == ENDS_MEET)
            break;
        mark(&search, entry);
        search.tail = push(&search, search.tail, entry, strides);
    }
    *shared = search;
    return search.head != stop && search.head != search.tail;
}

/* A level that has been taken out, and the strides that were taken from it. */
typedef struct {
    const Entry *entries;
    ptrdiff_t count;
    uint8_t strides[CONVOY];
} Convoy;

/* Whether the waiting level is the convoy again, with all the entries of an end moved alike. */
static bool repeats(const Search *search, const Convoy *convoy) {
    if (search->tail - search->head != convoy->count)
        return false;
    const Entry *before = convoy->entries, *now = search->head;
    const ptrdiff_t last = convoy->count - 1;
    const Entry shifts[2] = {now[0] - before[0], now[last] - before[last]};
    Entry differences = (shifts[FROM_START] | shifts[FROM_GOAL]) % 16;
    for (ptrdiff_t i = 0; i <= last; i++)
        differences |= (now[i] - before[i]) ^ shifts[before[i] % 2];
    return !differences;
}

/* Moves a repeating level along for as long as it finds the same strides. Returns how often. */
TEMPLATE int64_t cruise(Search *shared, const Convoy *convoy, ptrdiff_t count) {
    Search search = *shared;
    Entry entries[CONVOY], shifts[CONVOY];
    for (ptrdiff_t i = 0; i < count; i++) {
        entries[i] = search.head[i];
        shifts[i] = entries[i] - convoy->entries[i];
    }
    int64_t levels = 0;
    ptrdiff_t done;
    for (;; levels++) {
        UNROLLED for (done = 0; done < CONVOY; done++) {
            if (done >= count || strides_from(&search, entries[done]) != convoy->strides[done])
                break;
            mark(&search, entries[done]);
            entries[done] += shifts[done];
        }
        if (done < count)
            break;
    }
    for (ptrdiff_t i = 0; i < count; i++)
        search.head[i] += (Entry)levels * shifts[i];
    for (ptrdiff_t i = 0; i < done; i++)
        search.tail = push(&search, search.tail, *search.head++, convoy->strides[i]);
    search.level += levels;
    *shared = search;
    return levels;
}

static void open_level(Search *search) {
    if (search->head == search->level_end) {
        search->level++;
        search->level_end = search->tail;
    }
}

/*
 * In a regular corridor, each level is the last one moved along. The processor can then predict the
 * next squares instead of waiting for them. Takes out a whole small level to see if that is so, and
 * returns for how many levels it was.
 */
static int64_t try_cruise(Search *search) {
    Convoy convoy = {.entries = search->head, .count = search->tail - search->head};
    for (ptrdiff_t i = 0; i < convoy.count; i++) {
        const size_t strides = strides_from(search, *search->head);
        if (strides == ENDS_MEET)
            return 0;
        convoy.strides[i] = (uint8_t)strides;
        mark(search, *search->head);
        search->tail = push(search, search->tail, *search->head++, strides);
    }
    if (!repeats(search, &convoy))
        return 0;
    open_level(search);
    return convoy.count == 2 ? cruise(search, &convoy, 2) : cruise(search, &convoy, convoy.count);
}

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
    ptrdiff_t burst = WIDE;
    while (both_ends_go_on(search) && search->level <= last_level) {
        make_room(search, scratch);
        open_level(search);
        const ptrdiff_t waiting = search->tail - search->head;
        bool have_met;
        if (waiting >= WIDE || search->level_end != search->tail) {
            have_met = take_out(search, MIN(search->level_end - search->head, BURST), false);
        } else {
            /* After a good cruise, another is likely just round the bend. */
            const bool has_cruised = waiting <= CONVOY && try_cruise(search) > 2;
            burst = has_cruised ? 3 * waiting : MIN(2 * burst, BURST);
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
                     .offsets = arena_take(scratch, 256 * sizeof *search.offsets),
                     .capacity = 2 * STRIDES * (BURST + 2 * CONVOY)};
    search.queue = search.head = search.level_end = search.tail =
        arena_array(scratch, Entry, search.capacity);
    fill_offsets(&search, strides_pitch(&maze->grid));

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
    return search_by_colour(meet, maze, ENDLESS_PATIENCE, scratch);
}
