#include "results/report/timeline.h"

#include "results/sql/speed.sql.h"

#include <math.h>
#include <stdlib.h>

Timelines timelines_open(Page *page) {
    return (Timelines){page, statement_open(page->database, embedded_speed_sql, "samples", NULL),
                       statement_open(page->database, embedded_speed_sql, "timing", NULL)};
}

void timelines_close(Timelines *timelines) {
    statement_close(&timelines->samples);
    statement_close(&timelines->timing);
}

GArray *timelines_read(Timelines *timelines, int64_t series) {
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    sqlite3_stmt *row = timelines->samples.sqlite; /* by number, for there are very many */
    statement_bind(&timelines->samples, BINDINGS(BIND_WHOLE("series_id", series)));
    while (statement_next(&timelines->samples))
        samples_add(samples, sqlite3_column_int64(row, 0), sqlite3_column_text(row, 1),
                    sqlite3_column_double(row, 2), sqlite3_column_double(row, 3));
    return samples;
}

static const char *format_day(Page *page, double day, const char *format) {
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_utc(llround((day - UNIX_EPOCH_AS_JULIAN_DAY) * 86400));
    return time ? page_keep(page, g_date_time_format(time, format)) : "";
}

/* When a sample was timed, and at which commit. Leaves `timing` on its row. */
static const char *describe_sample(Timelines *timelines, const Sample *sample, const char *format) {
    Page *page = timelines->page;
    statement_bind(&timelines->timing, BINDINGS(BIND_WHOLE("id", sample->id)));
    const char *commit =
        statement_next(&timelines->timing) ? page_name(page, &timelines->timing, "git_commit") : "";
    char *text = g_strconcat(format_day(page, sample->day, format), *commit ? ", commit " : "",
                             commit, NULL);
    return page_keep(page, g_strdelimit(text, "\n", ' '));
}

static ChartPoint single_point(Timelines *timelines, const Sample *sample) {
    const char *label = describe_sample(timelines, sample, "%F %R");
    return (ChartPoint){sample->day, sample->ns, row_real(&timelines->timing, "ns_low"),
                        row_real(&timelines->timing, "ns_high"), .label = label};
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The median, and the range of the middle four fifths, of those on the last one's workload. */
static ChartPoint pooled_point(Page *page, const Sample *samples, size_t count) {
    const Sample *last = &samples[count - 1];
    g_autofree double *values = g_new(double, count);
    size_t kept = 0;
    double first_day = last->day;
    for (size_t i = 0; i < count; i++) {
        if (samples[i].workload == last->workload) {
            values[kept++] = samples[i].ns;
            first_day = MIN(first_day, samples[i].day);
        }
    }
    qsort(values, kept, sizeof *values, compare_doubles);
    char *label =
        g_strdup_printf("median of %zu, %s to %s", kept, format_day(page, first_day, "%F"),
                        format_day(page, last->day, "%F"));
    return (ChartPoint){(first_day + last->day) / 2,
                        (values[(kept - 1) / 2] + values[kept / 2]) / 2, values[kept / 10],
                        values[kept - 1 - kept / 10], .label = page_keep(page, label)};
}

void timelines_plot(Timelines *timelines, Chart *chart, const Sample *samples, size_t count,
                    size_t most) {
    const size_t pool = (count + most - 1) / most;
    for (size_t start = 0, end; start < count; start = end) {
        /* The newest stands alone, so that last night can always be seen. */
        end = start + 1 == count ? count : MIN(start + pool, count - 1);
        ChartPoint point = end - start == 1
                               ? single_point(timelines, &samples[start])
                               : pooled_point(timelines->page, &samples[start], end - start);
        point.follows_gap = start > 0 && samples[start - 1].workload != samples[end - 1].workload;
        chart_add_point(chart, point);
    }
}

const char *timelines_describe(Timelines *timelines, const LevelChange *change,
                               const Sample *first) {
    g_autofree char *words = change_in_words(change->after / change->before);
    return page_keep(timelines->page,
                     g_strdup_printf("%s from %s", words, describe_sample(timelines, first, "%F")));
}

void timelines_add_ticks(Timelines *timelines, Chart *chart, double first, double last) {
    const double days = last - first;
    const char *format = days > 180 ? "%b %Y" : days > 3 ? "%-d %b" : "%-d %b %R";
    const int ticks = days > 3 ? 4 : 3;
    /* Pooled points lie in the middle of their days, so the axis may start after `first`. */
    for (int tick = 0; tick < ticks; tick++) {
        const double day = last - days * tick / (ticks - 0.8);
        chart_add_tick(chart, day, format_day(timelines->page, day, format));
    }
}
