/* Answers as text, and the one judge of whether a candidate's text is right. */
#pragma once

#include "core/problem.h"

typedef enum {
    VERDICT_OK,
    VERDICT_WRONG_ANSWER,
    VERDICT_PRESENTATION,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_MEMORY,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_SANITIZER,
} Verdict;

/* Indexed by Verdict, ending in NULL. */
extern const char *const verdict_names[];

/* The value of an answer that is a cost, or -1. */
double answer_cost(const Answer *answer);

/* Appends a line per case, in the judge's format. */
void answers_print(const Problem *problem, const Case *cases, const Answer *answers, size_t count,
                   GString *text);

/* Solves the cases and appends their lines. */
void answers_solve(const Problem *problem, const Solver *solver, const Case *cases, size_t count,
                   Arena *scratch, GString *text);

typedef struct {
    Verdict verdict; /* OK, WRONG_ANSWER or PRESENTATION */
    /* Where the texts part, from 0: the expected line, and the token in it. Extra output at the end
     * is blamed on the last line, past its last token. */
    size_t line, field;
} Judgement;

/*
 * Blanks at a line's end, CRLF and empty lines at the end never matter. Real numbers may be off by
 * `tolerance`, absolute or relative; with 0, tokens must be the same.
 */
Judgement answers_judge(const GString *expected, const GString *actual, double tolerance);
