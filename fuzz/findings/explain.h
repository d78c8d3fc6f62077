/* What a finding means, in words and as a picture. */
#pragma once

#include "fuzz/findings/findings.h"
#include "fuzz/shrink/shrink.h"

/* A finding that has no id yet. Runs the sanitized build, if there is one, for what it can add. */
Finding *finding_new(const Tester *tester, const Shrunk *shrunk);
void finding_free(Finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

/* How the diagnosis of a flaky failure starts. */
#define DIAGNOSIS_FLAKY "flaky: "

/* One line that says what is wrong. `problem` may be NULL. */
char *explain_summary(const Problem *problem, const Finding *finding);

/* A likely cause, or NULL. `problem` and `candidate` may be NULL. */
const char *explain_hint(const Problem *problem, const Candidate *candidate,
                         const Finding *finding);

/* The command that runs a stored failure again: as far as the database, or in full. */
char *explain_replay_start(int64_t id, const char *db);
char *explain_replay_command(const Candidate *candidate, int64_t id,
                             const FindingsSettings *settings);

/* Whatever is not known is NULL, and is left out. */
typedef struct {
    const Finding *finding;
    const Problem *problem;
    const Candidate *candidate;
    const char *saved;  /* the files */
    const char *replay; /* the command */
} Explanation;

void explain_print(const Explanation *explanation);
