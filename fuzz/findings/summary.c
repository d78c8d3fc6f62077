/* What is wrong, in one line. */
#include "fuzz/findings/difference.h"
#include "fuzz/findings/explain.h"

#include <string.h>

static void append_field_name(GString *text, const Problem *problem, size_t field, size_t count) {
    if (problem && field < ANSWER_MAX_FIELDS && problem->fields[field])
        g_string_append(text, problem->fields[field]);
    else if (count == 1)
        g_string_append(text, "the answer");
    else
        g_string_append_printf(text, "word %zu", field + 1);
}

static void append_wrong_words(GString *text, const Problem *problem, const Difference *at) {
    const size_t right = g_strv_length(at->right), given = g_strv_length(at->given);
    if (at->field >= right) {
        g_string_append(text, "there is more output than the answer");
        return;
    }
    if (given > right || at->has_extra_lines) {
        g_string_append_printf(text, "the line is \"%.60s\" but should be \"%.60s\"",
                               at->given_line, at->right_line);
        return;
    }
    const size_t last = right <= ANSWER_MAX_FIELDS && given == right ? right - 1 : at->field;
    for (size_t field = at->field; field <= last; field++) {
        if (field > at->field && strcmp(at->given[field], at->right[field]) == 0)
            continue;
        g_string_append(text, field > at->field ? "; " : "");
        append_field_name(text, problem, field, right);
        g_string_append_printf(text, " is %.40s but should be %.40s",
                               field < given ? at->given[field] : "missing", at->right[field]);
    }
}

static char *summarize_output(const Problem *problem, const Finding *finding) {
    g_auto(Difference) at = difference_find(problem, finding);
    if (at.is_silent)
        return g_strdup("it printed nothing");
    GString *text = g_string_new(NULL);
    if (at.line_count > 1)
        g_string_printf(text, "line %zu: ", at.line + 1);
    if (finding->verdict == VERDICT_PRESENTATION && !*at.given_line)
        g_string_append(text, "the answers are right, but this line should not be empty");
    else if (finding->verdict == VERDICT_PRESENTATION)
        g_string_append_printf(text, "the right answers, but laid out as \"%.60s\", not \"%.60s\"",
                               at.given_line, at.right_line);
    else
        append_wrong_words(text, problem, &at);
    return g_string_free(text, FALSE);
}

char *explain_summary(const Problem *problem, const Finding *finding) {
    if (verdict_is_about_output(finding->verdict))
        return summarize_output(problem, finding);
    const char *line = finding->diagnosis;
    if (g_str_has_prefix(line, DIAGNOSIS_FLAKY) && strchr(line, '\n'))
        line = strchr(line, '\n') + 1;
    return *line ? g_strndup(line, strcspn(line, "\n")) : g_strdup(verdict_names[finding->verdict]);
}
