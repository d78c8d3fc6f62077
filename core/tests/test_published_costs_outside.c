/* The solvers on the Moving AI benchmarks. */
#include "core/answer.h"
#include "core/formats/input.h"
#include "core/problems/built_in.h"
#include "core/tests/unit.h"

#include <math.h>

/* A search of every square takes minutes for all the queries, so by default it gets a sample. */
static size_t share_for(const Solver *solver, const Batch *batch) {
    const bool is_slow =
        solver == problem_reference(&octile_problem) || g_str_equal(solver->name, "astar");
    const bool is_large = grid_squares(&batch->cases->grid) > 10000;
    return is_slow && is_large && !g_getenv("MAZELAB_ALL_QUERIES") ? 60 : 1;
}

static Answer *solve(const Solver *solver, const Case *cases, size_t count) {
    Answer *answers = g_new(Answer, count);
    Arena scratch = {0};
    solver->solve(cases, count, answers, &scratch);
    arena_clear(&scratch);
    return answers;
}

static void assert_published(const char *path, const Solver *solver, const Batch *batch) {
    g_auto(Batch) sample = {0};
    for (size_t i = 0; i < batch->count; i += share_for(solver, batch)) {
        const Case *maze = &batch->cases[i];
        batch_add(&sample, maze->grid, maze->markers, maze->marker_count)->origin = maze->origin;
    }
    g_autofree Answer *answers = solve(solver, sample.cases, sample.count);
    for (size_t i = 0; i < sample.count; i++) {
        const Origin *origin = &sample.cases[i].origin;
        assert_true(origin->rounding > 0);
        if (fabs(answer_cost(&answers[i]) - origin->cost) > origin->rounding)
            fail_msg("%s:%u: %s gives %.8f", path, origin->line, solver->name,
                     answer_cost(&answers[i]));
    }
}

static void check_octile(const char *path, const Batch *batch) {
    for (const Solver *const *solver = octile_problem.solvers; *solver; solver++)
        assert_published(path, *solver, batch);
}

/* No costs are published for four directions. */
static void check_shortest(const char *path, const Batch *batch) {
    g_autofree Answer *answers =
        solve(problem_default_solver(&shortest_problem), batch->cases, batch->count);
    for (size_t i = 0; i < batch->count; i += 40) {
        g_autofree Answer *expected =
            solve(problem_reference(&shortest_problem), &batch->cases[i], 1);
        if (answers[i].field[0] != expected->field[0])
            fail_msg("%s:%u", path, batch->cases[i].origin.line);
    }
}

static void for_each_scenario(void (*check)(const char *path, const Batch *batch)) {
    g_autofree char *folder =
        g_build_filename(g_getenv("MAZELAB_SHARED"), "data", "movingai", NULL);
    g_auto(GStrv) paths = input_list(folder, NULL);
    assert_true(paths && paths[0]);
    for (char **path = paths; *path; path++) {
        g_auto(Batch) batch = {0};
        assert_true(input_load(&octile_problem, *path, &(InputSettings){0}, &batch, NULL));
        check(*path, &batch);
    }
}

static void octile_matches_the_published_costs(G_GNUC_UNUSED void **state) {
    for_each_scenario(check_octile);
}

static void shortest_matches_its_reference(G_GNUC_UNUSED void **state) {
    for_each_scenario(check_shortest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(octile_matches_the_published_costs),
        cmocka_unit_test(shortest_matches_its_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
