#include "results/history/samples.h"

#include <inttypes.h>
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

static void collect(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values) {
    GArray **samples = sqlite3_aggregate_context(context, sizeof *samples);
    if (!samples) {
        sqlite3_result_error_nomem(context);
        return;
    }
    if (!*samples)
        *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    samples_add(*samples, sqlite3_value_int64(values[0]), sqlite3_value_text(values[1]),
                sqlite3_value_double(values[2]), 0);
}

static void conclude(sqlite3_context *context) {
    GArray **collected = sqlite3_aggregate_context(context, 0);
    g_autoptr(GArray) samples = collected ? *collected : g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autoptr(GArray) changes = samples_changes(samples);
    GString *json = g_string_new("[");
    for (guint i = 0; i < changes->len; i++) {
        const LevelChange *change = &g_array_index(changes, LevelChange, i);
        g_string_append_printf(
            json, "%s{\"id\":%" PRId64 ",\"before\":%.6g,\"after\":%.6g,\"length\":%zu}",
            i ? "," : "", g_array_index(samples, Sample, change->index).id, change->before,
            change->after, change->length);
    }
    sqlite3_result_text(context, g_string_free(g_string_append_c(json, ']'), FALSE), -1, g_free);
}

void samples_define_change_points(sqlite3 *sqlite) {
    sqlite3_create_function(sqlite, "change_points", 3, SQLITE_UTF8 | SQLITE_DIRECTONLY, NULL, NULL,
                            collect, conclude);
}
