#include "core/solvers/hdu2364/variants.h"
#include "core/solvers/solvers.h"

static void solve_with(EscapeFunction *escape, const Case *cases, size_t count, Answer *answers,
                       Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    for (size_t i = 0; i < count; i++) {
        const Case *maze = &cases[i];
        const uint32_t moves =
            grid_on_edge(&maze->grid, case_start(maze)) ? 0 : escape(maze, scratch);
        answers[i] = escape_answer(moves);
        arena_rewind(scratch, mark);
    }
}

static uint32_t escape_by_flood(PlanesFunction *flood, const Case *maze, Arena *scratch) {
    if (!planes_fit(&maze->grid))
        return escape_by_queue(maze, scratch);
    Search search;
    search_from_start(&search, maze, 4, scratch);
    while (search_next_moves(&search) < search.best)
        flood(&search, 0);
    return search.best;
}

#define DEFINE_SOLVE(name)                                                                         \
    static void solve_##name(const Case *cases, size_t count, Answer *answers, Arena *scratch) {   \
        solve_with(escape_by_##name, cases, count, answers, scratch);                              \
    }

#define DEFINE_FLOOD(suffix, set)                                                                  \
    static uint32_t escape_by_##suffix(const Case *maze, Arena *scratch) {                         \
        return escape_by_flood(ISA_BUILD(planes_flood, suffix), maze, scratch);                    \
    }                                                                                              \
    DEFINE_SOLVE(suffix)                                                                           \
    static const Solver flood_##suffix = {                                                         \
        "flood-" #suffix, "a plane of bits for each heading, up to 128x512; then the queue", set,  \
        solve_##suffix};

DEFINE_SOLVE(queue)
DEFINE_SOLVE(corridors)
DEFINE_FLOOD(scalar, ISA_SCALAR)
DEFINE_FLOOD(avx2, ISA_AVX2)
DEFINE_FLOOD(avx512, ISA_AVX512)

const Solver *const hdu2364_solvers[] = {
    &hdu2364_reference,
    &(const Solver){"auto", "walkers of many mazes together, then corridors, flood or queue",
                    ISA_SCALAR, hdu2364_solve_best},
    &(const Solver){"queue", "a queue without branches, on a byte a square", ISA_SCALAR,
                    solve_queue},
    &(const Solver){"corridors", "walkers that run along corridors; the queue once they are many",
                    ISA_SCALAR, solve_corridors},
    &flood_scalar,
    &flood_avx2,
    &flood_avx512,
    NULL,
};
