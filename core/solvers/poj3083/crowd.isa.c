/*
 * The tuned solver. A walker spends its time waiting for loads, so a crowd of them, from several
 * mazes, cross their tiles together. Each is one word, and a step adds to it what a table says.
 */
#include "core/solvers/flood/flood.h"
#include "core/solvers/flood/lanes.h"
#include "core/solvers/hdu2364/arrival.h"
#include "core/solvers/poj3083/tiles.h"
#include "core/solvers/solvers.h"

#include <pthread.h>

enum {
    SLOTS = 10,       /* as many as stay in registers */
    ROUND_STEPS = 16, /* between looks for walkers that are done */
    PITCH = 32,       /* tiles in a row of a map */
    MAP_TILES = PITCH * PITCH,
    MAX_SIDE = 2 * PITCH - 1,
    HALT = TILE_PATTERNS * ENTRY_PORTS, /* on a map, for tiles by the exit: its steps are all 0 */
    LEAST_CORRIDOR_SIDE = 12,           /* below which the flood is as quick as a run */
    TILE_SHIFT = 48,
    SQUARES_SHIFT = 32, /* the port is below */
};

/* Eight tiles of a row. */
typedef uint32_t Patterns __attribute__((vector_size(32)));

typedef struct {
    const Case *maze;
    Answer *answer;
} Task;

typedef struct {
    const Tiles *tiles;
    uint32_t *maps; /* for each tile, where its pattern's steps are; map 0 is a place to idle */
    uint64_t walkers[SLOTS];
    unsigned busy; /* a bit for each slot */
    Task tasks[SLOTS + 1];
} Crowd;

static uint64_t steps[HALT + ENTRY_PORTS];

static void work_out_steps(void) {
    const Tiles *tiles = tiles_get();
    for (unsigned i = 0; i < HALT; i++) {
        const Crossing *crossing = &tiles->crossings[i / ENTRY_PORTS][i % ENTRY_PORTS];
        steps[i] = ((uint64_t)(crossing->dy * PITCH + crossing->dx) << TILE_SHIFT) +
                   ((uint64_t)crossing->moves << SQUARES_SHIFT) + crossing->port - i % ENTRY_PORTS;
    }
}

#define ROW_PATTERNS(row, byte)                                                                    \
    (((Patterns){0} + row_bits_from(row, byte)) >> (Patterns){4, 6, 8, 10, 12, 14, 16, 18} &       \
     7 * ENTRY_PORTS)

static void draw_map(const Case *maze, uint32_t *map) {
    const Grid grid = maze->grid;
    for (int32_t x = 0; 2 * x <= grid.width; x += 8) {
        Patterns *out = (Patterns *)&map[x];
        Patterns upper = {0};
        for (int32_t y = 0; y < grid.height; y += 2, out += PITCH / 8) {
            const Patterns lower = ROW_PATTERNS(grid_row(&grid, y + 1), x / 4);
            *out = upper | ROW_PATTERNS(grid_row(&grid, y), x / 4) << 3 | lower << 6;
            upper = lower;
        }
        if (grid.height % 2 == 0)
            *out = upper;
    }
    const Point exit = maze->markers[1];
    UNROLLED
    for (int32_t corner = 0; corner < 4; corner++)
        map[(exit.y + corner / 2) / 2 * PITCH + (exit.x + corner % 2) / 2] = HALT;
}

static unsigned map_of(uint64_t walker) {
    return (unsigned)(walker >> TILE_SHIFT) / MAP_TILES;
}

/* Crosses tiles one by one, until the walker is on the exit or clear of it and so in a slot. */
TEMPLATE void lead(Crowd *crowd, unsigned slot, unsigned map, Walker walker) {
    const Task *task = &crowd->tasks[map];
    const Hand hand = walker.port / 4 % 2;
    do {
        if (walker_cross(&walker, crowd->tiles, task->maze)) {
            task->answer->field[hand] = walker.squares;
            crowd->walkers[slot] = 0;
            crowd->busy &= ~(1U << slot);
            return;
        }
    } while (tile_has_square(walker.tile, task->maze->markers[1]));
    const uint64_t tile = map * MAP_TILES + (unsigned)(walker.tile.y * PITCH + walker.tile.x);
    crowd->walkers[slot] =
        tile << TILE_SHIFT | (uint64_t)walker.squares << SQUARES_SHIFT | walker.port;
    crowd->busy |= 1U << slot;
}

/* Returns the slots of those that have halted. */
static __attribute__((noinline)) unsigned march(Crowd *crowd) {
    const uint32_t *maps = crowd->maps;
    uint64_t walkers[SLOTS];
    unsigned halted = 0;
    UNROLLED
    for (int slot = 0; slot < SLOTS; slot++)
        walkers[slot] = crowd->walkers[slot];
    for (int step = 0; step < ROUND_STEPS; step++) {
        UNROLLED
        for (int slot = 0; slot < SLOTS; slot++)
            walkers[slot] += steps[maps[walkers[slot] >> TILE_SHIFT] + (uint32_t)walkers[slot]];
    }
    UNROLLED
    for (int slot = SLOTS; slot-- > 0;) {
        crowd->walkers[slot] = walkers[slot];
        halted = 2 * halted + maps[walkers[slot] >> TILE_SHIFT] / HALT;
    }
    return halted & crowd->busy;
}

static void run_round(Crowd *crowd) {
    for (unsigned halted = march(crowd); halted; halted &= halted - 1) {
        const unsigned slot = (unsigned)__builtin_ctz(halted);
        const uint64_t word = crowd->walkers[slot];
        const int32_t tile = (int32_t)(word >> TILE_SHIFT) % MAP_TILES;
        const Walker walker = {
            {tile % PITCH, tile / PITCH}, (uint32_t)word, (uint16_t)(word >> SQUARES_SHIFT)};
        lead(crowd, slot, map_of(word), walker);
    }
}

static unsigned wait_for_slot(Crowd *crowd) {
    while (crowd->busy == (1U << SLOTS) - 1)
        run_round(crowd);
    return (unsigned)__builtin_ctz(~crowd->busy);
}

static void join(Crowd *crowd, const Case *maze, Answer *answer) {
    const unsigned slot = wait_for_slot(crowd);
    unsigned used = 1;
    UNROLLED
    for (int other = 0; other < SLOTS; other++)
        used |= 1U << map_of(crowd->walkers[other]);
    const unsigned map = (unsigned)__builtin_ctz(~used);
    crowd->tasks[map] = (Task){maze, answer};
    draw_map(maze, &crowd->maps[map * MAP_TILES]);
    lead(crowd, slot, map, walker_at_start(maze, LEFT_HAND));
    lead(crowd, wait_for_slot(crowd), map, walker_at_start(maze, RIGHT_HAND));
}

/* As grid_on_edge(), with no branch on which of the edges it is. */
static bool is_on_edge(const Grid *grid, Point at) {
    return (int64_t)at.x * (grid->width - 1 - at.x) * at.y * (grid->height - 1 - at.y) == 0;
}

/* From a dead end on the edge a hand follows the outline of the floor, and passes all the edge. */
static bool is_sure_to_end(const Case *maze) {
    const Grid *grid = &maze->grid;
    int ways = 0;
    UNROLLED
    for (Heading heading = WEST; heading <= SOUTH; heading++)
        ways += grid_is_floor(grid, point_step(case_start(maze), heading));
    return ways == 1 && is_on_edge(grid, case_start(maze)) && is_on_edge(grid, maze->markers[1]);
}

/* Whether a square of one of the middle rows has three ways or more. */
static bool is_seen_to_fork(const Grid *grid) {
    uint64_t forks = 0;
    UNROLLED
    for (int32_t i = 0; i < 4; i++) {
        const uint64_t *row = grid_row(grid, grid->height / 2 - 2 + i);
        const uint64_t west = *row << 1, east = *row >> 1;
        const uint64_t north = row[-grid->stride], south = row[grid->stride];
        forks |= *row & ((west & east & (north | south)) | (north & south & (west | east)));
    }
    return forks;
}

/* If one corridor leads from start to exit with no fork, every walker goes the same way. */
static bool is_one_corridor(const Case *maze, Answer *answer) {
    const Grid *grid = &maze->grid;
    if (MIN(grid->width, grid->height) < LEAST_CORRIDOR_SIDE || is_seen_to_fork(grid) ||
        !is_sure_to_end(maze))
        return false;
    Heading heading = WEST;
    while (!grid_is_floor(grid, point_step(case_start(maze), heading)))
        heading++;
    Arrival arrival = arrival_moved(arrival_at(case_start(maze), 0), heading);
    if (!grid_on_edge(grid, arrival_square(arrival)))
        arrival = run_corridor(grid, arrival, case_start(maze));
    const int64_t squares = arrival_moves(arrival) + 1;
    *answer = (Answer){{squares, squares, squares}};
    return point_equal(arrival_square(arrival), maze->markers[1]) &&
           !point_equal(case_start(maze), maze->markers[1]);
}

/* Finds the shortest path, and returns whether the hands are still to be followed. */
static bool solve_shortest(const Case *maze, Answer *answer, Arena *scratch) {
    if (is_one_corridor(maze, answer))
        return false;
    if (flood_fits(&maze->grid))
        answer->field[0] = ISA_NAME(flood_moves)(maze);
    else
        shortest_solvers[1]->solve(maze, 1, answer, scratch);
    return poj3083_needs_hands(answer);
}

void ISA_NAME(poj3083_solve_in_crowd)(const Case *cases, size_t count, Answer *answers,
                                      Arena *scratch) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const ArenaMark mark = arena_mark(scratch);
    bool *needs_hands = arena_array(scratch, bool, count);
    for (size_t i = 0; i < count; i++)
        needs_hands[i] = solve_shortest(&cases[i], &answers[i], scratch);
    Crowd crowd = {.maps = arena_array(scratch, uint32_t, (SLOTS + 1) * MAP_TILES)};
    crowd.maps[0] = HALT;
    if (tiles_pay_off(count)) {
        pthread_once(&once, work_out_steps);
        crowd.tiles = tiles_get();
    }
    for (size_t i = 0; i < count; i++) {
        const Case *maze = &cases[i];
        if (!needs_hands[i])
            continue;
        const bool is_small = MAX(maze->grid.width, maze->grid.height) <= MAX_SIDE;
        if (is_small && !crowd.tiles)
            follow_by_masks(maze, &answers[i]);
        else if (is_small && is_sure_to_end(maze))
            join(&crowd, maze, &answers[i]);
        else
            follow_by_tiles(maze, &answers[i]);
    }
    while (crowd.busy)
        run_round(&crowd);
    arena_rewind(scratch, mark);
}
