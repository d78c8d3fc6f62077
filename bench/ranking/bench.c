#include "bench/ranking/bench.h"

#include "bench/ranking/slot.h"
#include "core/base/clock.h"
#include "core/base/console.h"
#include "core/base/stop.h"

#include <string.h>

/* Cells repeat their passes for this part of their share; the rest is saved for dearer cells. */
static const double SPENT_SHARE = 0.8;

/* How long after the time is up the candidates of a cell that has begun still get their turn. */
static const double GRACE_SECONDS = 10;

static void free_row(void *data) {
    Row *row = data;
    g_free(row->family);
    g_free(row);
}

static void free_heat(void *data) {
    Heat *heat = data;
    g_ptr_array_unref(heat->rows);
    g_ptr_array_unref(heat->contenders);
    g_clear_pointer(&heat->track, track_free);
    g_free(heat);
}

static bool add_heat(const Contest *contest, const BenchSettings *settings, const Run *run,
                     BenchResult *result, GError **error) {
    Heat *heat = g_new(Heat, 1);
    *heat = (Heat){.problem = contest->recipe.problem,
                   .contenders = g_ptr_array_new_with_free_func((GDestroyNotify)contender_free),
                   .rows = g_ptr_array_new_with_free_func(free_row)};
    g_ptr_array_add(result->heats, heat);
    Tier tier = TIER_EXTENDED; /* built-in solvers take any file and any recorded grid */
    for (guint i = 0; i < contest->candidates->len; i++) {
        Contender *contender = contender_from_candidate(contest->candidates->pdata[i], error);
        if (!contender)
            return false;
        g_ptr_array_add(heat->contenders, contender);
        if (!contender->solver)
            tier = contest->recipe.tier;
    }
    heat->track = track_open(heat->problem, tier, run, &settings->findings, error);
    if (heat->track)
        g_ptr_array_add(result->findings, heat->track->findings);
    return heat->track;
}

static bool time_agenda(const Agenda *agenda, double start, double seconds, BenchResult *result,
                        GError **error) {
    result->cells_left_out = agenda->left_out;
    result->seconds_for_all = agenda->seconds_for_all;
    for (guint i = 0; i < agenda->slots->len && !stop_signal(); i++) {
        const Slot *slot = &g_array_index(agenda->slots, Slot, i);
        const double spent = clock_wall() - start;
        const guint remaining = agenda->slots->len - i;
        if (spent >= seconds && i >= result->heats->len) {
            result->cells_left_out += remaining;
            result->seconds_for_all =
                MAX(agenda->seconds_for_all, spent / i * (double)(i + result->cells_left_out));
            break;
        }
        console_progress(spent / seconds, "timing %s: %s %dx%d", slot->heat->problem->name,
                         slot->cell.family, slot->cell.width, slot->cell.height);
        if (heat_count_standing(slot->heat, 0) > 0 &&
            !slot_time(slot, SPENT_SHARE * (seconds - spent) / remaining,
                       start + seconds + GRACE_SECONDS, error))
            return false;
    }
    return true;
}

static int by_family_and_size(const void *left, const void *right) {
    const Row *a = *(const Row *const *)left, *b = *(const Row *const *)right;
    const int order = strcmp(a->family, b->family);
    return order ? order : a->width != b->width ? a->width - b->width : a->height - b->height;
}

/* A contender that was wrong anywhere loses all its times. */
static void collect(Heat *heat, GArray *timings, BenchResult *result) {
    for (guint r = heat->rows->len; r-- > 0;) {
        Row *row = heat->rows->pdata[r];
        const guint before = timings->len;
        for (guint i = 0; i < heat->contenders->len; i++)
            if (((const Contender *)heat->contenders->pdata[i])->has_failed)
                row->scores[i] = (Score){0};
            else if (row->scores[i].timing.solver)
                g_array_append_val(timings, row->scores[i].timing);
        result->mazes += row->mazes;
        if (timings->len == before)
            g_ptr_array_remove_index(heat->rows, r);
    }
    g_ptr_array_sort(heat->rows, by_family_and_size);
    result->cells += heat->rows->len;
}

static bool store(const Run *run, BenchResult *result, GError **error) {
    g_autoptr(GArray) timings = g_array_new(FALSE, FALSE, sizeof(Timing));
    for (guint i = 0; i < result->heats->len; i++)
        collect(result->heats->pdata[i], timings, result);
    result->timings = timings->len;
    return timings_add(run, (const Timing *)timings->data, timings->len, error);
}

static bool time_all(const BenchSettings *settings, const Run *run, BenchResult *result,
                     GError **error) {
    for (guint i = 0; i < settings->contests->len; i++)
        if (!add_heat(&g_array_index(settings->contests, Contest, i), settings, run, result, error))
            return false;
    const double start = clock_wall();
    g_auto(Agenda) agenda = {0};
    const bool is_timed = agenda_make(&agenda, settings, result->heats, run->database, error) &&
                          time_agenda(&agenda, start, settings->seconds, result, error);
    console_progress_end();
    result->seconds = clock_wall() - start;
    return store(run, result, is_timed ? error : NULL) && is_timed;
}

bool bench_run(const BenchSettings *settings, Database *database, BenchResult *result,
               GError **error) {
    *result = (BenchResult){.heats = g_ptr_array_new_with_free_func(free_heat),
                            .findings = g_ptr_array_new()};
    Run run;
    if (!run_begin(&run, database, &settings->facts, error))
        return false;
    const bool is_done = time_all(settings, &run, result, error);
    return run_finish(&run, is_done, result->mazes, error);
}

void bench_result_clear(BenchResult *result) {
    g_clear_pointer(&result->findings, g_ptr_array_unref);
    g_clear_pointer(&result->heats, g_ptr_array_unref);
}
