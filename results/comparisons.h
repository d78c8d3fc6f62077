/* Paired comparisons of a candidate with its baseline. The slower ones are the regressions. */
#pragma once

#include "results/database.h"

#include <stddef.h>

typedef enum {
    COMPARISON_SAME,
    COMPARISON_FASTER,
    COMPARISON_SLOWER, /* confirmed */
    COMPARISON_UNSURE,
} ComparisonVerdict;

/* Indexed by ComparisonVerdict, ending in NULL. */
extern const char *const comparison_verdict_names[];

typedef struct {
    const char *problem, *solver, *family;
    int32_t width, height;
    double ratio, low, high; /* new / baseline, and its interval */
    ComparisonVerdict verdict;
    uint32_t pairs;                   /* how many pairs of processes were timed */
    bool accepted;                    /* a slowdown that --accept made the new baseline */
    const char *baseline;             /* its name; may be NULL */
    const char *base_hash, *new_hash; /* of the two binaries; may be NULL */
} Comparison;

/* Stores all or none. */
bool comparisons_add(const Run *run, const Comparison *comparisons, size_t count, GError **error);
