/* The methods for one case of `shortest`. Each returns the fewest moves, or -1. */
#pragma once

#include "core/solvers/search/jumps.h"

/* What is taken from `scratch` is left for the caller to rewind. */
typedef int64_t Method(const Case *maze, Arena *scratch);

ISA_DECLARE(Method, two_move_search);
ISA_DECLARE(Method, choose_search);

/* The same case, with up to `passes` squares of each dead end walled up. */
typedef Case Pruning(const Case *maze, int passes, Arena *scratch);
ISA_DECLARE(Pruning, without_dead_ends);

/* How many visits of a tile a search may fall behind what a queue would have done. */
typedef struct {
    int64_t at_first;
    int64_t at_last; /* is added by the square of the part of the way that it has come */
} Patience;

#define ENDLESS_TILES ((Patience){ENDLESS_PATIENCE, 0})

/* Returns GAVE_UP once its patience is used up. */
typedef int64_t TilesMethod(const Case *maze, Patience patience, Arena *scratch);
ISA_DECLARE(TilesMethod, tiles_search);

extern const Solver shortest_auto, shortest_two_move_scalar, shortest_tiles;

/* Answers each case by one method. */
static inline void solve_each(Method *method, const Case *cases, size_t count, Answer *answers,
                              Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    for (size_t i = 0; i < count; i++) {
        answers[i] = (Answer){{method(&cases[i], scratch)}};
        arena_rewind(scratch, mark);
    }
}
