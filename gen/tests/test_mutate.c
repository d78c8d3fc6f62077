#include "gen/mutate.h"
#include "gen/tests/support.h"

enum { STEPS = 4000 };

/* Returns how many of the steps changed the case. */
static size_t wander(Workshop *workshop, const Recipe *recipe) {
    Random random = {7};
    g_auto(Draft) draft = {0};
    draft_copy(&draft, workshop_make(workshop, recipe, 0));
    size_t changes = 0;
    for (uint64_t step = 0; step < STEPS; step++) {
        const uint64_t before = case_hash(&draft.maze, 0);
        if (step % 10 == 0)
            mutate_cross(recipe, &draft, workshop_make(workshop, recipe, step), &random,
                         &workshop->scratch);
        else
            mutate_draft(recipe, &draft, &random, &workshop->scratch);
        assert_follows_recipe(recipe, &draft.maze, &workshop->scratch);
        changes += case_hash(&draft.maze, 0) != before;
    }
    return changes;
}

static void try_problem(Workshop *workshop, const Problem *problem) {
    for (Tier tier = TIER_JUDGE; tier <= TIER_EXTENDED; tier++) {
        const int32_t least = problem_bounds(problem, tier).min_side;
        const int32_t most = tier == TIER_JUDGE ? 40 : 70;
        wander(workshop, &(Recipe){problem, tier, .size = {least, 4, least, 4}});
        wander(workshop, &(Recipe){problem, tier, .size = {9, 9, 9, 9}});
        const Recipe any = {problem, tier, .size = {least, most, least, most}};
        assert_in_range(wander(workshop, &any), STEPS / 2, STEPS);
    }
}

static void mutations_stay_within_the_recipe(void **state) {
    for (const Problem *const *problem = problems; *problem; problem++)
        try_problem(*state, *problem);
    const Problem own[] = {own_problem("", HEADER_SIDE), own_problem("ABC", HEADER_WIDTH_HEIGHT)};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        try_problem(*state, &own[i]);
}

static void mutations_reach_every_width_and_more_goals(void **state) {
    Workshop *workshop = *state;
    const Recipe recipe = {problem_built_in("shortest"), TIER_EXTENDED, .size = {1, 20, 1, 20}};
    Random random = {1};
    uint32_t widths = 0, most_markers = 0;
    const Case *maze = workshop_make(workshop, &recipe, 0);
    for (int step = 0; step < 5 * STEPS; step++) {
        mutate_draft(&recipe, &workshop->draft, &random, &workshop->scratch);
        widths |= 1U << (maze->grid.width - 1);
        most_markers = MAX(most_markers, maze->marker_count);
    }
    assert_int_equal(widths, (1U << 20) - 1);
    assert_true(most_markers > 3);
}

static void a_case_from_outside_the_range_is_brought_in(void **state) {
    Workshop *workshop = *state;
    const Recipe large = recipe_for("poj3083", NULL, 90, 90),
                 small = recipe_for("poj3083", NULL, 8, 5);
    Random random = {1};
    for (uint64_t index = 0; index < 100; index++) {
        const Case *maze = workshop_make(workshop, &large, index);
        mutate_draft(&small, &workshop->draft, &random, &workshop->scratch);
        assert_follows_recipe(&small, maze, &workshop->scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutations_stay_within_the_recipe),
        cmocka_unit_test(mutations_reach_every_width_and_more_goals),
        cmocka_unit_test(a_case_from_outside_the_range_is_brought_in),
    };
    return cmocka_run_group_tests(tests, workshop_set_up, workshop_tear_down);
}
