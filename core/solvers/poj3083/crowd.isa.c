/*
 * The tuned solver. A walker spends its time waiting for loads, so a crowd of them, from several
 * mazes, cross their tiles together. Each is one word, and a step adds to it what a table says.
 */
#include "core/solvers/flood/flood.h"
#include "core/solvers/flood/forks.h"
#include "core/solvers/poj3083/map.h"
#include "core/solvers/solvers.h"

#include <pthread.h>

enum {
    SLOTS = 12,       /* as many as stay in registers */
    ROUND_STEPS = 16, /* between looks for walkers that are done */
    TILE_SHIFT = 48,
    MOVES_SHIFT = 32, /* the port is below */
};

typedef struct {
    int64_t *field;
    unsigned exit_tile; /* where it halts, unless it comes out by the start again */
    int32_t squares;    /* to add to its moves, some of which are outside the grid */
} Errand;

typedef struct {
    uint32_t *maps; /* map 0 is a place to idle */
    uint64_t walkers[SLOTS];
    Errand errands[SLOTS];
    unsigned busy; /* a bit for each slot */
} Crowd;

static uint64_t steps[HALT + ENTRY_PORTS];

static void work_out_steps(void) {
    const Tiles *tiles = tiles_get();
    for (unsigned i = 0; i < HALT; i++) {
        const Crossing *crossing = &tiles->crossings[i / ENTRY_PORTS][i % ENTRY_PORTS];
        steps[i] = ((uint64_t)(crossing->dy * PITCH + crossing->dx) << TILE_SHIFT) +
                   ((uint64_t)crossing->moves << MOVES_SHIFT) + crossing->port - i % ENTRY_PORTS;
    }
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
    unsigned halted = march(crowd);
    crowd->busy &= ~halted;
    for (; halted; halted &= halted - 1) {
        const int slot = __builtin_ctz(halted);
        const uint64_t walker = crowd->walkers[slot];
        const Errand errand = crowd->errands[slot];
        const int32_t squares = errand.squares + (uint16_t)(walker >> MOVES_SHIFT);
        *errand.field = walker >> TILE_SHIFT == errand.exit_tile ? squares : -1;
        crowd->walkers[slot] = 0;
    }
}

static unsigned free_map(const Crowd *crowd) {
    unsigned used = 1;
    UNROLLED
    for (int slot = 0; slot < SLOTS; slot++)
        used |= 1U << (crowd->walkers[slot] >> TILE_SHIFT) / MAP_TILES;
    return (unsigned)__builtin_ctz(~used);
}

static void join(Crowd *crowd, const Case *maze, Answer *answer, Hand last_hand) {
    while (__builtin_popcount(crowd->busy) > SLOTS - 2)
        run_round(crowd);
    const unsigned origin = free_map(crowd) * MAP_TILES + PITCH;
    map_draw(maze->grid, crowd->maps + origin);
    const Door start = door_open(&maze->grid, case_start(maze), crowd->maps + origin);
    const Door exit = door_open(&maze->grid, maze->markers[1], crowd->maps + origin);
    UNROLLED
    for (Hand hand = LEFT_HAND; hand <= RIGHT_HAND; hand++) {
        if (hand > last_hand)
            break;
        const int slot = __builtin_ctz(~crowd->busy);
        crowd->walkers[slot] = ((uint64_t)(origin + door_tile(start, hand)) << TILE_SHIFT) +
                               4 * hand + start.inwards;
        crowd->errands[slot] =
            (Errand){&answer->field[hand], origin + door_tile(exit, !hand) + (unsigned)exit.outwards, 1 - start.length - exit.length};
        crowd->busy |= 1U << slot;
    }
}

static void solve_alone(const Case *maze, Answer *answer, bool has_tiles, Arena *scratch) {
    if (flood_fits(&maze->grid))
        answer->field[0] = ISA_NAME(flood_moves)(maze);
    else
        shortest_solvers[1]->solve(maze, 1, answer, scratch);
    if (poj3083_needs_hands(answer))
        (has_tiles || !flood_fits(&maze->grid) ? follow_by_tiles : follow_by_masks)(maze, answer);
}

void ISA_NAME(poj3083_solve_in_crowd)(const Case *cases, size_t count, Answer *answers,
                                      Arena *scratch) {
    enum { SHORTEST = 2, AS_LEFT_HAND = 0 };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const bool has_tiles = tiles_pay_off(count);
    if (has_tiles)
        pthread_once(&once, work_out_steps);
    const ArenaMark mark = arena_mark(scratch);
    Crowd crowd = {.maps = arena_array(scratch, uint32_t, SLOTS * MAP_TILES)};
    crowd.maps[0] = HALT;
    for (size_t i = 0; i < count; i++) {
        const Case *maze = &cases[i];
        if (!has_tiles || !map_suits(maze)) {
            solve_alone(maze, &answers[i], has_tiles, scratch);
        } else if (count_forks(&maze->grid, 0) == 0) { /* all go the same way */
            answers[i].field[SHORTEST] = AS_LEFT_HAND;
            join(&crowd, maze, &answers[i], LEFT_HAND);
        } else {
            join(&crowd, maze, &answers[i], RIGHT_HAND);
            answers[i].field[SHORTEST] = poj3083_squares(ISA_NAME(flood_moves)(maze));
        }
    }
    while (crowd.busy)
        run_round(&crowd);
    for (Answer *answer = answers; answer < answers + count; answer++)
        if (answer->field[SHORTEST] == AS_LEFT_HAND)
            answer->field[SHORTEST] = answer->field[RIGHT_HAND] = answer->field[LEFT_HAND];
    arena_rewind(scratch, mark);
}
