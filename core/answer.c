#include "core/answer.h"

#include <math.h>
#include <string.h>

double answer_cost(const Answer *answer) {
    return (double)answer->field[0] + (double)answer->field[1] * M_SQRT2;
}

/* Far quicker than printf, which would cost more than solving a small maze. */
static char *print_digits(char *at, uint64_t value, int least_digits) {
    int digits = 1;
    for (uint64_t rest = value / 10; rest; rest /= 10)
        digits++;
    digits = MAX(digits, least_digits);
    for (int i = digits - 1; i >= 0; i--, value /= 10)
        at[i] = (char)('0' + value % 10);
    return at + digits;
}

static char *print_integer(char *at, int64_t value) {
    if (value < 0)
        *at++ = '-';
    return print_digits(at, (uint64_t)ABS(value), 1);
}

static char *print_cost(char *at, const Answer *answer, uint32_t divisor) {
    enum { DECIMALS = 8, ONE = 100000000 };
    if (answer->field[0] < 0)
        return print_integer(at, -1);
    /* A double has too few digits for 8 decimals of a cost in the millions. */
    const long double cost = answer->field[0] + answer->field[1] * sqrtl(2);
    const uint64_t units = (uint64_t)(cost / divisor * ONE + 0.5L);
    at = print_digits(at, units / ONE, 1);
    *at++ = '.';
    return print_digits(at, units % ONE, DECIMALS);
}

static char *print_answer(const Problem *problem, char *at, const Answer *answer,
                          uint32_t divisor) {
    if (problem->answers_with_cost)
        return print_cost(at, answer, MAX(divisor, 1));
    for (size_t field = 0; problem->fields[field]; field++) {
        int64_t value = answer->field[field];
        /* Rounding up serves a count of squares, which is one more than the moves, as well. */
        if (divisor > 1 && value > 0)
            value = (value + divisor - 1) / divisor;
        if (field > 0)
            *at++ = ' ';
        at = print_integer(at, value);
    }
    return at;
}

void answers_print(const Problem *problem, const Case *cases, const Answer *answers, size_t count,
                   GString *text) {
    enum { LONGEST_LINE = 21 * ANSWER_MAX_FIELDS };
    const size_t length = text->len;
    char *at = g_string_set_size(text, length + count * LONGEST_LINE)->str + length;
    for (size_t i = 0; i < count; i++) {
        at = print_answer(problem, at, &answers[i], cases[i].origin.divisor);
        *at++ = '\n';
    }
    g_string_truncate(text, (size_t)(at - text->str));
}

void answers_solve(const Problem *problem, const Solver *solver, const Case *cases, size_t count,
                   Arena *scratch, GString *text) {
    const ArenaMark mark = arena_mark(scratch);
    Answer *answers = arena_array(scratch, Answer, count);
    solver->solve(cases, count, answers, scratch);
    answers_print(problem, cases, answers, count, text);
    arena_rewind(scratch, mark);
}
