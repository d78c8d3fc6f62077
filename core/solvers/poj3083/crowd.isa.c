/*
 * The tuned solver. A walker spends its time waiting for loads, so a crowd of them, from several
 * mazes, cross their tiles together. Each is one word, and a step adds to it what a table says.
 */
#include "core/solvers/flood/direct.h"
#include "core/solvers/flood/flood.h"
#include "core/solvers/flood/forks.h"
#include "core/solvers/poj3083/map.h"
#include "core/solvers/solvers.h"

#include <pthread.h>

enum {
    SLOTS = 12,       /* as many as stay in registers */
    ROUND_STEPS = 32, /* between looks for walkers that are done */
    LAST_STEPS = 2,   /* of a round; they are taken while the look is acted on */
    TILE_SHIFT = 48,
    MOVES_SHIFT = 32, /* the port is below */
};

enum { SHORTEST = RIGHT_HAND + 1, MAPS = 16 };

typedef struct {
    int64_t *field;
    unsigned exit_tile; /* where it halts, unless it comes out by the start again */
    int32_t squares;    /* to add to its moves, some of which are outside the grid */
} Errand;

typedef struct {
    uint16_t *maps; /* map 0 is a place to idle */
    uint64_t walkers[SLOTS];
    Errand errands[SLOTS];
    unsigned busy;   /* a bit for each slot */
    uint32_t in_use; /* bit MAPS * hand + map */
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

TEMPLATE void take_steps(const uint16_t *maps, uint64_t *walkers, int count) {
    for (int step = 0; step < count; step++) {
        UNROLLED
        for (int slot = 0; slot < SLOTS; slot++)
            walkers[slot] += steps[maps[walkers[slot] >> TILE_SHIFT] + (uint32_t)walkers[slot]];
    }
}

/* Returns the slots of those that are seen to have halted. */
static __attribute__((noinline)) unsigned march(Crowd *crowd) {
    const uint16_t *maps = crowd->maps;
    uint64_t walkers[SLOTS];
    unsigned halted = 0;
    UNROLLED
    for (int slot = 0; slot < SLOTS; slot++)
        walkers[slot] = crowd->walkers[slot];
    take_steps(maps, walkers, ROUND_STEPS - LAST_STEPS);
    UNROLLED
    for (int slot = SLOTS; slot-- > 0;)
        halted = 2 * halted + maps[walkers[slot] >> TILE_SHIFT] / HALT;
    take_steps(maps, walkers, LAST_STEPS);
    UNROLLED
    for (int slot = 0; slot < SLOTS; slot++)
        crowd->walkers[slot] = walkers[slot];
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
        crowd->in_use ^= 1U << (MAPS * ((uint32_t)walker / 4) + (walker >> TILE_SHIFT) / MAP_TILES);
        crowd->walkers[slot] = 0;
    }
}

static inline int wait_for_slot(Crowd *crowd) {
    while (crowd->busy == (1U << SLOTS) - 1)
        run_round(crowd);
    return __builtin_ctz(~crowd->busy);
}

static void join(Crowd *crowd, const Case *maze, Answer *answer, unsigned hands) {
    const unsigned map = (unsigned)__builtin_ctz(~(crowd->in_use | crowd->in_use >> MAPS | 1));
    const unsigned origin = map * MAP_TILES + PITCH;
    map_draw(maze->grid, crowd->maps + origin);
    const Door start = door_open(&maze->grid, case_start(maze), crowd->maps + origin);
    const Door exit = door_open(&maze->grid, maze->markers[1], crowd->maps + origin);
    UNROLLED
    for (Hand hand = LEFT_HAND; hand <= RIGHT_HAND; hand++) {
        if (hand == hands)
            break;
        const int slot = wait_for_slot(crowd);
        crowd->walkers[slot] =
            ((uint64_t)(origin + door_tile(start, hand)) << TILE_SHIFT) + 4 * hand + start.inwards;
        crowd->errands[slot] = (Errand){&answer->field[hand],
                                        origin + door_tile(exit, !hand) + (unsigned)exit.outwards,
                                        1 - start.length - exit.length};
        crowd->busy |= 1U << slot;
        crowd->in_use |= 1U << (MAPS * hand + map);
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

/* Answers what the crowd will not, and returns the number of hands that are left to it. */
static uint8_t begin(const Case *maze, Answer *answer, bool has_tiles, Arena *scratch) {
    if (!has_tiles || !map_suits(maze)) {
        solve_alone(maze, answer, has_tiles, scratch);
        return 0;
    }
    /* With no fork, the left hand's way is everyone's. */
    if (count_forks(&maze->grid, 0) == 0)
        return 1;
    const Point start = case_start(maze), exit = maze->markers[1];
    answer->field[SHORTEST] = poj3083_squares(seen_to_be_direct(&maze->grid, start, exit)
                                                  ? (int64_t)metric_distance(MANHATTAN, start, exit)
                                                  : ISA_NAME(flood_moves)(maze));
    return 2;
}

void ISA_NAME(poj3083_solve_in_crowd)(const Case *cases, size_t count, Answer *answers,
                                      Arena *scratch) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const bool has_tiles = tiles_pay_off(count);
    if (has_tiles)
        pthread_once(&once, work_out_steps);
    const ArenaMark mark = arena_mark(scratch);
    uint8_t *hands = arena_array(scratch, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        hands[i] = begin(&cases[i], &answers[i], has_tiles, scratch);

    Crowd crowd = {.maps = arena_array(scratch, uint16_t, MAPS * MAP_TILES)};
    crowd.maps[0] = HALT;
    for (size_t i = 0; i < count; i++)
        if (hands[i])
            join(&crowd, &cases[i], &answers[i], hands[i]);
    while (crowd.busy)
        run_round(&crowd);
    for (size_t i = 0; i < count; i++)
        if (hands[i] == 1)
            answers[i].field[SHORTEST] = answers[i].field[RIGHT_HAND] = answers[i].field[LEFT_HAND];
    arena_rewind(scratch, mark);
}
