/*
 * Says which cases are valid and what their right answers are, alike for a built-in problem and for
 * one whose reference and validator are programs. Read-only once opened.
 */
#pragma once

#include "core/candidates/runner.h"

typedef struct {
    const Problem *problem;
    Tier tier;
    Candidate *reference;
    Candidate *validator; /* may be NULL */
} Referee;

Referee *referee_open(const Problem *problem, Tier tier, GError **error);
void referee_free(Referee *referee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Referee, referee_free)

/* Sets `fault` to why the tier or the validator rules the case out, or to NULL. */
bool referee_examine(const Referee *referee, Runner *runner, const Case *maze, const char **fault,
                     GError **error);

/* The same for cases that go into one input: `fault` is that of any of them. */
bool referee_examine_all(const Referee *referee, Runner *runner, const Case *cases, size_t count,
                         const char **fault, GError **error);

/* Replaces `expected` with the right output. A reference that fails is an error that names it. */
bool referee_expect(const Referee *referee, Runner *runner, const Case *cases, size_t count,
                    GString *expected, GError **error);
