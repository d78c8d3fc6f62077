#include "core/answer.h"

#include <math.h>
#include <string.h>

const char *const verdict_names[] = {
    [VERDICT_OK] = "ok",
    [VERDICT_WRONG_ANSWER] = "wrong-answer",
    [VERDICT_PRESENTATION] = "presentation",
    [VERDICT_CRASH] = "crash",
    [VERDICT_TIMEOUT] = "timeout",
    [VERDICT_MEMORY] = "memory",
    [VERDICT_OUTPUT_LIMIT] = "output-limit",
    [VERDICT_SANITIZER] = "sanitizer",
    NULL,
};

typedef struct {
    const char *start;
    size_t length;
} Span;

/* A token, and how it is set off from the one before. */
typedef struct {
    Span text, blanks; /* `blanks` are those on the token's own line */
    size_t newlines;
} Token;

static Token next_token(const GString *text, size_t *position) {
    const char *at = text->str + *position, *end = text->str + text->len;
    Token token = {.blanks.start = at};
    for (; at < end && g_ascii_isspace(*at); at++) {
        if (*at == '\n') {
            token.newlines++;
            token.blanks.start = at + 1;
        }
    }
    token.blanks.length = (size_t)(at - token.blanks.start);
    for (token.text.start = at; at < end && !g_ascii_isspace(*at); at++)
        token.text.length++;
    *position = (size_t)(at - text->str);
    return token;
}

static bool spans_equal(Span a, Span b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static bool read_real(Span token, double *value) {
    char *end = NULL;
    if (!token.length || strspn(token.start, "+-.0123456789eE") < token.length)
        return false;
    *value = g_ascii_strtod(token.start, &end);
    return end == token.start + token.length && isfinite(*value);
}

static bool tokens_agree(Span expected, Span actual, double tolerance) {
    double right = 0, given = 0;
    return spans_equal(expected, actual) ||
           (tolerance > 0 && read_real(expected, &right) && read_real(actual, &given) &&
            fabs(given - right) <= tolerance * fmax(1, fabs(right)));
}

Judgement answers_judge(const GString *expected, const GString *actual, double tolerance) {
    Judgement found = {VERDICT_OK, 0, 0};
    if (spans_equal((Span){expected->str, expected->len}, (Span){actual->str, actual->len}))
        return found;

    size_t line = 0, field = 0;
    for (size_t in_expected = 0, in_actual = 0;; field++) {
        const Token right = next_token(expected, &in_expected);
        const Token given = next_token(actual, &in_actual);
        if (!right.text.length && !given.text.length)
            return found;
        /* The first sign of trouble is the place to show, even if it is only a matter of layout. */
        const bool has_extra_token = right.newlines && !given.newlines && given.text.length;
        if (found.verdict == VERDICT_OK && has_extra_token)
            found = (Judgement){VERDICT_PRESENTATION, line, field};
        if (right.newlines && right.text.length) {
            line += right.newlines;
            field = 0;
        }
        const bool lines_differ = right.newlines != given.newlines;
        if (!tokens_agree(right.text, given.text, tolerance)) {
            const bool is_shifted = found.verdict != VERDICT_OK && found.line + 1 >= line;
            return is_shifted ? (Judgement){VERDICT_WRONG_ANSWER, found.line, found.field}
                              : (Judgement){VERDICT_WRONG_ANSWER, line, field};
        }
        if (found.verdict == VERDICT_OK &&
            (lines_differ || !spans_equal(right.blanks, given.blanks)))
            found = (Judgement){VERDICT_PRESENTATION, line, field};
    }
}
