#include "core/solvers/flood/flood.h"
#include "core/solvers/shortest/methods.h"
#include "core/solvers/solvers.h"

/* Defines a Solver that answers each `maze` by an expression. */
#define SOLVER(id, solver_name, text, needs, expression)                                           \
    static int64_t id##_method(const Case *maze, Arena *scratch) {                                 \
        return expression;                                                                         \
    }                                                                                              \
    static void id##_solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {     \
        solve_each(id##_method, cases, count, answers, scratch);                                   \
    }                                                                                              \
    const Solver shortest_##id = {solver_name, text, needs, id##_solve}

#define VECTOR_SOLVERS(suffix, needs)                                                              \
    SOLVER(flood_##suffix, "flood-" #suffix,                                                       \
           "bit-parallel flood of the whole grid; of tiles, beyond 64 a side", needs,              \
           flood_fits(&maze->grid)                                                                 \
               ? ISA_BUILD(flood_moves, suffix)(maze)                                              \
               : ISA_BUILD(tiles_search, suffix)(maze, ENDLESS_TILES, scratch));                   \
    SOLVER(two_move_##suffix, "two-move-" #suffix,                                                 \
           "queue without branches, from both ends, two moves at a time", needs,                   \
           ISA_BUILD(two_move_search, suffix)(maze, scratch))

VECTOR_SOLVERS(scalar, ISA_SCALAR);
VECTOR_SOLVERS(avx2, ISA_AVX2);
VECTOR_SOLVERS(avx512, ISA_AVX512);

SOLVER(tiles, "tiles", "Hadlock's search on bit tiles of 8x8 squares", ISA_SCALAR,
       ISA_PICK(tiles_search)(maze, ENDLESS_TILES, scratch));
SOLVER(jps, "jps", "jump point search on bit rows", ISA_SCALAR,
       ISA_PICK(jump_manhattan)(maze, ENDLESS_PATIENCE, scratch));

const Solver *const shortest_solvers[] = {
    &shortest_reference,
    &shortest_auto,
    &shortest_flood_scalar,
    &shortest_flood_avx2,
    &shortest_flood_avx512,
    &shortest_two_move_scalar,
    &shortest_two_move_avx2,
    &shortest_two_move_avx512,
    &shortest_tiles,
    &shortest_jps,
    NULL,
};
