#include "results/comparisons.h"
#include "results/disagreements.h"
#include "results/report.h"
#include "results/tests/fixture.h"

#include <string.h>

typedef struct {
    const Fixture *fixture;
    Run run, step;
} Night;

static void begin_night(Night *night, const Fixture *fixture) {
    night->fixture = fixture;
    const RunFacts facts = {.kind = "nightly", .label = "[a](http://b) @c"};
    const RunFacts step = {.kind = "check", .problem = "shortest", .night = &night->run};
    assert_true(run_begin(&night->run, fixture->database, &facts, NULL));
    assert_true(run_begin(&night->step, fixture->database, &step, NULL));
}

static char *end_night(const Night *night, bool succeeded) {
    g_autofree char *path = g_build_filename(night->fixture->folder, "summary.md", NULL);
    char *markdown = NULL;
    assert_int_equal(run_finish(&night->step, succeeded, 1234, NULL), succeeded);
    assert_true(run_finish(&night->run, true, 1234, NULL));
    assert_true(report_write_summary(&night->run, path, NULL));
    assert_true(g_file_get_contents(path, &markdown, NULL, NULL));
    return markdown;
}

static void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("expected \"%s\" in:\n%s", part, text);
}

static void a_quiet_night_ignores_other_runs(void **state) {
    const Fixture *fixture = *state;
    Disagreement found = {.problem = "shortest", .solver = "a", .input = "x"};
    assert_true(disagreement_add(&fixture->run, &found, NULL));
    Night night;
    begin_night(&night, fixture);
    g_autofree char *markdown = end_night(&night, true);
    assert_contains(markdown, "nightly: nothing found\n");
    assert_contains(markdown, "| check | shortest | done | 0 | 1,234 |");
    assert_null(strstr(markdown, "Disagreements"));
}

static void a_failed_step_is_never_called_nothing_found(void **state) {
    Night night;
    begin_night(&night, *state);
    g_autofree char *markdown = end_night(&night, false);
    assert_contains(markdown, "nightly: not finished\n");
}

static void findings_are_listed_as_text(void **state) {
    Night night;
    begin_night(&night, *state);
    Disagreement found = {.problem = "shortest",
                          .solver = "my_own.c",
                          .verdict = VERDICT_CRASH,
                          .input = "x",
                          .expected = "4\n",
                          .actual = "<b>|`\n_\033"};
    assert_true(disagreement_add(&night.step, &found, NULL));
    const Comparison slower = {
        "shortest", "*a*", "caves", 9, 8, 1.25, 1.2, 1.3, .verdict = COMPARISON_SLOWER};
    for (int i = 0; i < 12; i++)
        assert_true(comparisons_add(&night.step, &slower, 1, NULL));
    g_autofree char *markdown = end_night(&night, true);
    assert_contains(markdown, "nightly: 1 disagreement, 12 regressions\n");
    assert_contains(markdown, "label &#91;a&#93;(http&#58;//b) &#64;c.");
    assert_contains(markdown, "| my_own.c | crash | 4 | &#60;b&#62;&#124;&#96; &#95;&#92;x1b |");
    assert_contains(markdown,
                    "| &#42;a&#42; | caves 9×8 | 25.0% slower | 1.200 to 1.300 |\n\nThere");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(a_quiet_night_ignores_other_runs),
        fixture_test(a_failed_step_is_never_called_nothing_found),
        fixture_test(findings_are_listed_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
