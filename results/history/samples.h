/* The timings of one series, oldest first. */
#pragma once

#include "results/history/levels.h"

#include <stdint.h>

typedef struct {
    int64_t id; /* of the timing */
    uint64_t workload;
    double ns;
    double day;
} Sample;

/* Appends a Sample, unless its time is not a positive number. */
void samples_add(GArray *samples, int64_t id, const unsigned char *workload, double ns, double day);

/* The LevelChanges, whose indexes count in `samples`. Each workload is looked at on its own. */
GArray *samples_changes(const GArray *samples);
