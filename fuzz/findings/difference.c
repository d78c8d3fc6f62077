#include "fuzz/findings/difference.h"

#include "fuzz/shrink/transcript.h"

#include <string.h>

Difference difference_find(const Problem *problem, const Finding *finding) {
    const GString expected = {.str = finding->expected, .len = strlen(finding->expected)};
    const GString actual = {.str = finding->actual, .len = strlen(finding->actual)};
    const double tolerance = problem ? problem->tolerance : 0;
    Judgement judgement = answers_judge(&expected, &actual, tolerance);
    if (judgement.verdict == VERDICT_OK) /* built-in solvers are allowed no tolerance */
        judgement = answers_judge(&expected, &actual, 0);
    const GString right = transcript_lines(&expected, judgement.line, 1);
    const GString given = transcript_lines(&actual, judgement.line, 1);
    return (Difference){
        .line = judgement.line,
        .field = judgement.field,
        .line_count = transcript_line_count(&expected),
        .has_extra_lines = transcript_line_count(&actual) > transcript_line_count(&expected),
        .is_silent = transcript_line_count(&actual) == 0,
        .right_line = g_strchomp(g_strndup(right.str, right.len)),
        .given_line = g_strchomp(g_strndup(given.str, given.len)),
        .right = transcript_words(&right),
        .given = transcript_words(&given),
    };
}

void difference_clear(Difference *difference) {
    g_free(difference->right_line);
    g_free(difference->given_line);
    g_strfreev(difference->right);
    g_strfreev(difference->given);
}
