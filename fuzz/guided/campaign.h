/* Runs fuzzers until the time is up, and reports what they fail on. */
#pragma once

#include "fuzz/guided/guided.h"

typedef struct {
    const GuidedSettings *settings;
    const char *fuzzer;
    const char *const *builds; /* of a program, in the order of Subject; NULL for solvers */
    const char *corpus, *pool;
    const char *folder; /* for the boards */
    Findings *findings;

    /* Set by campaign_run(). */
    uint64_t cases;
    double seconds;
    bool has_replayed_corpus; /* so the pool holds all of it that is worth keeping */
    bool was_cut_short;       /* by a failure */
    Batch failures;           /* the cases that failed on their own, as they were found */
} Campaign;

bool campaign_run(Campaign *campaign, GError **error);
