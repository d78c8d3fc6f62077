#include "results/history/samples.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

void samples_add(GArray *samples, int64_t id, const unsigned char *workload, double ns,
                 double day) {
    const size_t length = workload ? strlen((const char *)workload) : 0;
    const Sample sample = {id, XXH3_64bits(workload, length), ns, day};
    if (ns > 0 && isfinite(ns))
        g_array_append_val(samples, sample);
}

static int compare_workloads(const void *left, const void *right) {
    const Sample *a = *(const Sample *const *)left, *b = *(const Sample *const *)right;
    return a->workload != b->workload ? (a->workload > b->workload ? 1 : -1) : (a > b) - (a < b);
}

GArray *samples_changes(const GArray *samples) {
    const Sample *first = (const Sample *)(void *)samples->data;
    const size_t count = samples->len;
    g_autofree const Sample **order = g_new(const Sample *, count);
    g_autofree double *values = g_new(double, count);
    bool is_mixed = false;
    for (size_t i = 0; i < count; i++) {
        order[i] = &first[i];
        is_mixed |= first[i].workload != first->workload;
    }
    if (is_mixed)
        qsort(order, count, sizeof *order, compare_workloads);

    GArray *changes = g_array_new(FALSE, FALSE, sizeof(LevelChange));
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && order[end]->workload == order[start]->workload; end++)
            values[end] = order[end]->ns;
        const guint known = changes->len;
        levels_find_changes(&values[start], end - start, changes);
        for (guint i = known; i < changes->len; i++) {
            LevelChange *change = &g_array_index(changes, LevelChange, i);
            change->index = (size_t)(order[start + change->index] - first);
        }
    }
    return changes;
}
