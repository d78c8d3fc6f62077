#include "results/history/changes.h"

#include "core/base/parallel.h"
#include "results/history/samples.h"
#include "results/sql/changes_of_series.sql.h"
#include "results/store/statement.h"

#include <inttypes.h>

enum { SERIES_PER_JOB = 32, MAX_JOBS = 8 };

/* Each job reads its part of the series through a connection of its own. */
typedef struct {
    const GArray *series;
    unsigned jobs;
    Database *readers[MAX_JOBS];
    GString *points[MAX_JOBS];
} Search;

/* The array that an aggregate's steps fill; NULL if there is no memory for it. */
static GArray *gathered(sqlite3_context *context, guint element_size) {
    GArray **array = sqlite3_aggregate_context(context, sizeof(GArray *));
    if (!array)
        sqlite3_result_error_nomem(context);
    else if (!*array)
        *array = g_array_new(FALSE, FALSE, element_size);
    return array ? *array : NULL;
}

static void add_sample(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values) {
    GArray *samples = gathered(context, sizeof(Sample));
    if (samples)
        samples_add(samples, sqlite3_value_int64(values[0]), sqlite3_value_text(values[1]),
                    sqlite3_value_double(values[2]), 0);
}

/* Gives JSON objects, each after a comma. */
static void search_samples(sqlite3_context *context) {
    g_autoptr(GArray) samples = gathered(context, sizeof(Sample));
    if (!samples)
        return;
    g_autoptr(GArray) changes = samples_changes(samples);
    g_autoptr(GString) points = g_string_new(NULL);
    for (guint i = 0; i < changes->len; i++) {
        const LevelChange *change = &g_array_index(changes, LevelChange, i);
        g_string_append_printf(
            points, ",{\"id\":%" PRId64 ",\"before\":%.6g,\"after\":%.6g,\"length\":%zu}",
            g_array_index(samples, Sample, change->index).id, change->before, change->after,
            change->length);
    }
    sqlite3_result_text(context, g_strdup(points->str), -1, g_free);
}

static void add_series(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **values) {
    GArray *series = gathered(context, sizeof(int64_t));
    const int64_t id = sqlite3_value_int64(values[0]);
    if (series)
        g_array_append_val(series, id);
}

static void search_part(void *context, unsigned job) {
    const Search *search = context;
    const size_t count = search->series->len;
    g_auto(Statement) row =
        statement_open(search->readers[job], embedded_changes_of_series_sql, NULL, NULL);
    for (size_t i = count * job / search->jobs; i < count * (job + 1) / search->jobs; i++) {
        statement_bind(&row,
                       BINDINGS(BIND_WHOLE("series", g_array_index(search->series, int64_t, i))));
        if (statement_next(&row))
            g_string_append(search->points[job], row_text(&row, "points"));
    }
}

static void search_series(sqlite3_context *context) {
    Database *database = sqlite3_user_data(context);
    g_autoptr(GArray) series = gathered(context, sizeof(int64_t));
    if (!series)
        return;
    const unsigned wanted = MIN((series->len + SERIES_PER_JOB - 1) / SERIES_PER_JOB, MAX_JOBS);
    Search search = {series, .jobs = MIN(parallel_cores(), wanted)};
    for (unsigned job = 0; job < search.jobs; job++) {
        search.readers[job] = database_open_again(database);
        search.points[job] = g_string_new(NULL);
    }
    if (search.jobs > 0)
        parallel_run(search.jobs, search_part, &search);

    g_autoptr(GString) points = g_string_new(NULL);
    for (unsigned job = 0; job < search.jobs; job++) {
        database_check(search.readers[job], database->failure ? NULL : &database->failure);
        database_close(search.readers[job]);
        g_string_append(points, search.points[job]->str);
        g_string_free(search.points[job], TRUE);
    }
    sqlite3_result_text(context, g_strdup_printf("[%s]", points->str + (points->len > 0)), -1,
                        g_free);
}

void changes_define_functions(Database *database) {
    const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
    sqlite3_create_function(database->sqlite, "level_changes", 3, flags, NULL, NULL, add_sample,
                            search_samples);
    sqlite3_create_function(database->sqlite, "change_points", 1, flags, database, NULL, add_series,
                            search_series);
}
