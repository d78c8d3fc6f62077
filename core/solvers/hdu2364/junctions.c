#include "core/solvers/hdu2364/junctions.h"

#include <string.h>

/* No walk makes more than two moves for each square, so the count has room above the place. */
enum { X_SHIFT = 1, Y_SHIFT = 17, MOVES_SHIFT = 33 };

static void grow_heap(Search *search) {
    uint64_t *heap = arena_array(search->scratch, uint64_t, 2 * search->capacity);
    search->heap = memcpy(heap, search->heap, search->capacity * sizeof *heap);
    search->capacity *= 2;
}

/* Entry 0 is 0, so that nothing rises past the top. */
static void sift_up(uint64_t *heap, size_t hole, uint64_t entry) {
    for (; heap[hole / 2] > entry; hole /= 2)
        heap[hole] = heap[hole / 2];
    heap[hole] = entry;
}

static size_t turned_bit(const Search *search, Junction junction) {
    return 2 * grid_index(&search->grid, junction.at) + junction.turn;
}

static bool has_turned(const Search *search, Junction junction) {
    const size_t bit = turned_bit(search, junction);
    return search->turned[bit / 64] >> bit % 64 & 1;
}

static inline void add(Search *search, Junction junction) {
    if (has_turned(search, junction))
        return;
    if (search->count + 1 == search->capacity)
        grow_heap(search);
    sift_up(search->heap, ++search->count,
            (uint64_t)junction.moves << MOVES_SHIFT | (uint64_t)junction.at.y << Y_SHIFT |
                (uint64_t)junction.at.x << X_SHIFT | junction.turn);
}

uint32_t search_next_moves(const Search *search) {
    return search->count ? (uint32_t)(search->heap[1] >> MOVES_SHIFT) : NO_ESCAPE;
}

Junction search_take(Search *search) {
    uint64_t *heap = search->heap;
    const uint64_t top = heap[1], last = heap[search->count];
    size_t hole = 1;
    for (size_t child = 2; child < search->count; child = 2 * hole) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
        hole = child;
    }
    if (hole < search->count--)
        sift_up(heap, hole, last);
    return (Junction){(uint32_t)(top >> MOVES_SHIFT),
                      {(uint16_t)(top >> X_SHIFT), (uint16_t)(top >> Y_SHIFT)},
                      top & 1};
}

typedef struct {
    const uint64_t *row;
    Point at;
    uint32_t moves;
} Walker;

enum { STOPPED = 4 };

static inline bool is_open(const Grid *grid, const Walker *walker, Heading heading) {
    const uint32_t x = (uint32_t)point_step(walker->at, heading).x;
    const ptrdiff_t rows = (heading == SOUTH) - (heading == NORTH);
    return walker->row[rows * grid->stride + x / 64] >> x % 64 & 1;
}

static inline bool faces_edge(const Grid *grid, Point at, Heading heading) {
    return heading == WEST    ? at.x == 0
           : heading == NORTH ? at.y == 0
           : heading == EAST  ? at.x == grid->width - 1
                              : at.y == grid->height - 1;
}

/*
 * Goes straight, and returns the turn that it must then take. It is compiled for each heading, so
 * that a turn is a branch, and the next move need not wait for this one's loads.
 */
static inline __attribute__((always_inline)) unsigned
go_straight(Search *search, const Grid *grid, Point start, Walker *walker, Heading heading) {
    const Heading left = heading_turn(heading, 3), right = heading_turn(heading, 1);
    for (;;) {
        walker->at = point_step(walker->at, heading);
        walker->row += (ptrdiff_t)((heading == SOUTH) - (heading == NORTH)) * grid->stride;
        walker->moves++;
        const bool is_out = faces_edge(grid, walker->at, heading);
        if (G_UNLIKELY(is_out || point_equal(walker->at, start))) {
            if (is_out != search->is_backwards)
                search->best = MIN(search->best, walker->moves);
            return STOPPED;
        }
        if (is_open(grid, walker, left)) {
            if (!is_open(grid, walker, right) && !is_open(grid, walker, heading))
                return left;
            break;
        }
        if (is_open(grid, walker, right)) {
            if (!is_open(grid, walker, heading))
                return right;
            break;
        }
        if (!is_open(grid, walker, heading))
            return STOPPED;
    }
    add(search, (Junction){walker->moves, walker->at, right % 2});
    return STOPPED;
}

/* Returns how many moves the walker made. */
static uint32_t send(Search *search, Point from, unsigned heading, uint32_t moves) {
    const Grid grid = search->grid;
    const Point start = search->start;
    Walker walker = {grid_row(&grid, from.y), from, moves};
    while (heading != STOPPED) {
        if (heading == WEST)
            heading = go_straight(search, &grid, start, &walker, WEST);
        else if (heading == EAST)
            heading = go_straight(search, &grid, start, &walker, EAST);
        if (heading == NORTH)
            heading = go_straight(search, &grid, start, &walker, NORTH);
        else if (heading == SOUTH)
            heading = go_straight(search, &grid, start, &walker, SOUTH);
    }
    return walker.moves - moves;
}

void search_send(Search *search, Point from, Heading heading, uint32_t moves) {
    if (grid_is_floor(&search->grid, point_step(from, heading)))
        send(search, from, heading, moves);
}

bool search_run(Search *search, Budget budget) {
    int64_t loss = 0;
    for (uint32_t level = search_next_moves(search); search_next_moves(search) < search->best;) {
        loss = MAX(loss - budget.per_level * (search_next_moves(search) - level), 0);
        level = search_next_moves(search);
        if (loss > budget.limit)
            return false;
        const Junction junction = search_take(search);
        loss += budget.per_junction;
        if (has_turned(search, junction) ||
            (search->flood && search->is_flooded(search->flood, junction)))
            continue;
        const size_t bit = turned_bit(search, junction);
        search->turned[bit / 64] |= UINT64_C(1) << bit % 64;
        for (Heading heading = junction.turn; heading <= SOUTH; heading += 2)
            if (grid_is_floor(&search->grid, point_step(junction.at, heading)))
                loss -= budget.per_move * send(search, junction.at, heading, level);
    }
    return true;
}

static Search open_search(const Case *maze, bool is_backwards, Arena *scratch) {
    enum { FIRST_CAPACITY = 64 };
    const size_t bytes = (grid_squares(&maze->grid) / 32 + 1) * sizeof(uint64_t);
    const Search search = {.grid = maze->grid,
                           .start = case_start(maze),
                           .is_backwards = is_backwards,
                           .best = NO_ESCAPE,
                           .turned = memset(arena_take(scratch, bytes), 0, bytes),
                           .heap = arena_array(scratch, uint64_t, FIRST_CAPACITY),
                           .capacity = FIRST_CAPACITY,
                           .scratch = scratch};
    search.heap[0] = 0;
    return search;
}

Search search_from_start(const Case *maze, Arena *scratch) {
    Search search = open_search(maze, false, scratch);
    add(&search, (Junction){0, search.start, WEST});
    add(&search, (Junction){0, search.start, NORTH});
    return search;
}

typedef struct {
    Point at;
    Heading inwards;
} Exit;

typedef struct {
    Exit *all;
    size_t count, most;
} Exits;

static bool note_exit(Exits *exits, const Grid *grid, Point at, Heading inwards) {
    const Point inside = point_step(at, inwards);
    if (!grid_is_floor(grid, inside) || grid_on_edge(grid, inside))
        return true;
    exits->all[exits->count] = (Exit){at, inwards};
    return exits->count++ < exits->most;
}

static bool find_exits_in_row(Exits *exits, const Grid *grid, int32_t y, Heading inwards) {
    for (int32_t word = 0; word < grid->stride; word++)
        for (uint64_t bits = grid_row(grid, y)[word]; bits; bits &= bits - 1)
            if (!note_exit(exits, grid, (Point){64 * word + __builtin_ctzll(bits), y}, inwards))
                return false;
    return true;
}

static bool find_exits_in_column(Exits *exits, const Grid *grid, int32_t x, Heading inwards) {
    const uint64_t *word = grid->rows + x / 64, bit = UINT64_C(1) << x % 64;
    for (int32_t y = 0; y < grid->height; y++, word += grid->stride)
        if (G_UNLIKELY(*word & bit) && !note_exit(exits, grid, (Point){x, y}, inwards))
            return false;
    return true;
}

bool search_from_edge(Search *search, const Case *maze, size_t most_exits, Arena *scratch) {
    const Grid grid = maze->grid;
    Exits exits = {arena_array(scratch, Exit, most_exits + 1), 0, most_exits};
    if (!find_exits_in_row(&exits, &grid, 0, SOUTH) ||
        !find_exits_in_row(&exits, &grid, grid.height - 1, NORTH) ||
        !find_exits_in_column(&exits, &grid, 0, EAST) ||
        !find_exits_in_column(&exits, &grid, grid.width - 1, WEST))
        return false;
    *search = open_search(maze, true, scratch);
    for (size_t i = 0; i < exits.count; i++)
        send(search, exits.all[i].at, exits.all[i].inwards, 0);
    return true;
}
