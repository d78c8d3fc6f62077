#include "results/history/levels.h"
#include "results/tests/fixture.h"

#include <math.h>

enum { LONGEST = 1100 };

typedef struct {
    double values[LONGEST];
    size_t count;
} Series;

/* Around 100, with normal noise of that share. */
static Series noisy(GRand *random, size_t count, double noise) {
    Series series = {.count = count};
    for (size_t i = 0; i < count; i++) {
        const double radius = sqrt(-2 * log(1 - g_rand_double(random)));
        series.values[i] = 100 * exp(noise * radius * cos(2 * G_PI * g_rand_double(random)));
    }
    return series;
}

static void scale(Series *series, size_t start, size_t end, double factor) {
    for (size_t i = start; i < end; i++)
        series->values[i] *= factor;
}

static GArray *changes_of(const Series *series) {
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(LevelChange));
    levels_find_changes(series->values, series->count, changes);
    return changes;
}

static void a_spike_of_one_or_two_values_is_no_change_wherever_it_is(void **state) {
    for (size_t width = 1; width <= 2; width++) {
        for (size_t at = 0; at + width <= 30; at++) {
            Series series = noisy(*state, 30, at % 3 ? 0.01 : 0);
            scale(&series, at, at + width, at % 2 ? 10 : 0.5);
            g_autoptr(GArray) changes = changes_of(&series);
            assert_int_equal(changes->len, 0);
        }
    }
}

static void a_step_is_found_where_it_is_once_it_has_three_values(void **state) {
    for (size_t at = 3; at + 3 <= 40; at++) {
        Series series = noisy(*state, 40, at % 3 ? 0.01 : 0);
        scale(&series, at, 40, 1.2);
        g_autoptr(GArray) changes = changes_of(&series);
        assert_int_equal(changes->len, 1);
        const LevelChange change = g_array_index(changes, LevelChange, 0);
        assert_int_equal(change.index, at);
        assert_int_equal(change.length, 40 - at);
        assert_true(fabs(change.before - 100) < 3 && fabs(change.after - 120) < 3);
    }
}

static void a_week_at_another_level_shows_among_years(void **state) {
    Series series = noisy(*state, LONGEST, 0.01);
    scale(&series, 500, 507, 1.1);
    g_autoptr(GArray) changes = changes_of(&series);
    assert_int_equal(changes->len, 2);
    assert_int_equal(g_array_index(changes, LevelChange, 0).index, 500);
    assert_int_equal(g_array_index(changes, LevelChange, 1).index, 507);
}

static void a_step_of_one_percent_is_too_small_to_tell(void **state) {
    Series series = noisy(*state, 100, 0.001);
    scale(&series, 50, 100, 1.01);
    g_autoptr(GArray) changes = changes_of(&series);
    assert_int_equal(changes->len, 0);
}

static void noise_with_spikes_seldom_makes_a_change(void **state) {
    static const size_t lengths[] = {0, 1, 6, 12, 50, LONGEST};
    for (size_t length = 0; length < G_N_ELEMENTS(lengths); length++) {
        unsigned alarms = 0;
        for (int round = 0; round < 100; round++) {
            Series series = noisy(*state, lengths[length], 0.03);
            for (size_t i = 0; i < series.count; i++)
                series.values[i] *= g_rand_double(*state) < 0.03 ? 1.5 : 1;
            g_autoptr(GArray) changes = changes_of(&series);
            alarms += changes->len > 0;
        }
        assert_in_range(alarms, 0, 3);
    }
}

int main(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_spike_of_one_or_two_values_is_no_change_wherever_it_is, random),
        cmocka_unit_test_prestate(a_step_is_found_where_it_is_once_it_has_three_values, random),
        cmocka_unit_test_prestate(a_week_at_another_level_shows_among_years, random),
        cmocka_unit_test_prestate(a_step_of_one_percent_is_too_small_to_tell, random),
        cmocka_unit_test_prestate(noise_with_spikes_seldom_makes_a_change, random),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
