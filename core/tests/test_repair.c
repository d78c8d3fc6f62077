#include "core/problem.h"
#include "core/tests/unit.h"
#include "gen/random.h"

static void scribble(Draft *draft, Random *random) {
    const int32_t longest = random_percent(random, 70) ? 6 : 90;
    const int32_t width = random_between(random, 1, longest);
    const int32_t height = random_between(random, 1, longest);
    const uint32_t floor = random_below(random, 101);
    draft_reset(draft, width, height);
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            grid_set(&draft->maze.grid, (Point){x, y}, random_percent(random, floor));
    for (uint32_t markers = random_below(random, 5); markers > 0; markers--) {
        const int32_t x = random_between(random, 0, width - 1);
        draft_add_marker(draft, (Point){x, random_between(random, 0, height - 1)});
    }
}

static void repair_makes_anything_valid_and_then_leaves_it(G_GNUC_UNUSED void **state) {
    Random random = {1};
    Arena scratch = {0};
    g_auto(Draft) draft = {0};
    for (const Problem *const *problem = problems; *problem; problem++) {
        for (int round = 0; round < 3000; round++) {
            const Tier tier = round % 3 ? TIER_JUDGE : TIER_EXTENDED;
            scribble(&draft, &random);
            problem_repair(*problem, tier, &draft, &scratch);
            assert_null(problem_fault(*problem, tier, &draft.maze, &scratch));
            const uint64_t repaired = case_hash(&draft.maze, 0);
            problem_repair(*problem, tier, &draft, &scratch);
            assert_int_equal(case_hash(&draft.maze, 0), repaired);
        }
    }
    arena_clear(&scratch);
}

static void transforms_can_be_undone(G_GNUC_UNUSED void **state) {
    Random random = {2};
    g_auto(Draft) draft = {0};
    for (unsigned round = 0; round < 400; round++) {
        scribble(&draft, &random);
        const Grid before = draft.maze.grid;
        const uint64_t hash = case_hash(&draft.maze, 0);
        const unsigned symmetry = round % SYMMETRY_COUNT;
        draft_transform(&draft, symmetry);
        assert_int_equal(draft.maze.grid.width,
                         symmetry & TRANSPOSE ? before.height : before.width);
        draft_transform(&draft, symmetry & TRANSPOSE);
        draft_transform(&draft, symmetry & (MIRROR_X | MIRROR_Y));
        assert_int_equal(case_hash(&draft.maze, 0), hash);
    }
}

static void the_judge_tier_of_poj3083_names_each_fault(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *rows, *fault;
    } grids[] = {
        {"S####..##..##E##", "not in a corner"}, {"#SE##..##..#####", "next to each other"},
        {"#S###...#..##E##", "must be wall"},    {"#S###..######E##", "reachable"},
        {"#S###E.##..#####", "on the edge"},
    };
    Arena scratch = {0};
    g_auto(Draft) draft = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(grids); i++) {
        const char *rows = grids[i].rows;
        draft_reset(&draft, 4, 4);
        for (int32_t at = 0; at < 16; at++)
            grid_set(&draft.maze.grid, (Point){at % 4, at / 4}, rows[at] != '#');
        for (const char *letter = "SE"; *letter; letter++) {
            const int32_t at = (int32_t)(strchr(rows, *letter) - rows);
            draft_add_marker(&draft, (Point){at % 4, at / 4});
        }
        const Problem *problem = problem_built_in("poj3083");
        const char *fault = problem_fault(problem, TIER_JUDGE, &draft.maze, &scratch);
        assert_true(fault && strstr(fault, grids[i].fault));
        assert_null(problem_fault(problem, TIER_EXTENDED, &draft.maze, &scratch));
    }
    arena_clear(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repair_makes_anything_valid_and_then_leaves_it),
        cmocka_unit_test(transforms_can_be_undone),
        cmocka_unit_test(the_judge_tier_of_poj3083_names_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
