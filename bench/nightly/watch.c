/* The step that compares with the baselines, and the rules by which those move. */
#include "bench/nightly/steps.h"

#include "bench/nightly/alarms.h"
#include "core/base/console.h"
#include "core/base/stop.h"

/* With less of the night than this for each candidate, the comparison is brief. */
static const double SECONDS_FOR_ALL_CELLS = 15;

/* So that a short night or a busy machine does not hide a plain slowdown. */
static const double MOST_OVERTIME = 10;

const char *const fate_names[FATE_COUNT] = {
    [FATE_OPEN] = "open",
    [FATE_FIRST] = "first",
    [FATE_IDENTICAL] = "identical",
    [FATE_KEPT] = "kept",
    [FATE_UNSURE] = "unsure",
    [FATE_IMPROVED] = "improved",
    [FATE_GAIN_NOT_KEPT] = "gain-not-kept",
    [FATE_ACCEPTED] = "accepted",
    [FATE_REGRESSED] = "regressed",
    [FATE_WRONG] = "wrong",
    [FATE_NO_BINARY] = "no-binary",
    [FATE_UNUSABLE] = "unusable",
};

void watch_free(Watch *watch) {
    g_clear_pointer(&watch->base, contender_free);
    g_array_unref(watch->cells);
    baseline_clear(&watch->baseline);
    contender_free(watch->contender);
    g_free(watch);
}

static Contender *open_base(const Night *night, const Watch *watch, GError **error) {
    const Baseline *baseline = &watch->baseline;
    const Contender *contender = watch->contender;
    const Problem *problem = contender->candidate->problem;
    g_autofree char *name = g_strdup_printf("the baseline of %s", contender->name);
    if (!baseline_verify(baseline, error))
        return NULL;
    if (contender->solver) {
        g_auto(GStrv) solvers = mazelab_list_solvers(baseline->binary, problem, error);
        return solvers ? contender_from_mazelab(problem, name, baseline->binary, contender->solver,
                                                error)
                       : NULL;
    }
    CandidateSettings settings = night->settings->findings.candidate;
    settings.sanitize = false;
    g_autoptr(Candidate) kept =
        candidate_from_artifact(problem, name, baseline->binary, &settings, error);
    Contender *base = kept ? contender_from_candidate(kept, error) : NULL;
    if (base)
        base->own_candidate = g_steal_pointer(&kept);
    return base;
}

/* The fate that needs no comparison; else OPEN, with the base opened. */
static Fate foresee(Night *night, Watch *watch) {
    const NightSettings *settings = night->settings;
    const Contender *contender = watch->contender;
    g_autoptr(GError) cause = NULL;
    baseline_load(&watch->baseline, settings->baselines, contender->candidate->problem->name,
                  contender->name, &cause);
    if (g_hash_table_contains(night->wrong, contender->candidate))
        return FATE_WRONG;
    if (!contender->binary)
        return FATE_NO_BINARY;
    if (!cause && !watch->baseline.hash)
        return FATE_FIRST;
    if (g_strcmp0(watch->baseline.hash, contender->hash) == 0)
        return FATE_IDENTICAL;
    if (settings->accept)
        return FATE_ACCEPTED;
    watch->base = cause ? NULL : open_base(night, watch, &cause);
    if (watch->base) {
        watch->base->is_excused = true;
        return FATE_OPEN;
    }
    GError *trouble = NULL;
    error_set(&trouble, STATUS_SURROUNDINGS, "%s; restore it, or set a new baseline with --accept",
              cause->message);
    night_keep_trouble(night, trouble);
    return FATE_UNUSABLE;
}

bool night_watch(Night *night, GError **error) {
    const GArray *contests = night->settings->contests;
    size_t count = 0;
    for (guint c = 0; c < contests->len; c++)
        count += g_array_index(contests, Contest, c).candidates->len;
    const bool is_short = night->settings->seconds < SECONDS_FOR_ALL_CELLS * (double)count;
    for (guint c = 0; c < contests->len; c++) {
        const Contest *contest = &g_array_index(contests, Contest, c);
        for (guint i = 0; i < contest->candidates->len; i++) {
            Contender *contender = contender_from_candidate(contest->candidates->pdata[i], error);
            if (!contender)
                return false;
            Watch *watch = g_new(Watch, 1);
            *watch = (Watch){contest, contender, .cells = g_array_new(FALSE, FALSE, sizeof(Cell))};
            g_ptr_array_add(night->watches, watch);
            contest_add_compared_cells(contest, is_short, watch->cells);
        }
    }
    return true;
}

static bool run_duels(Night *night, double seconds, GError **error) {
    g_autoptr(GArray) duels = g_array_new(FALSE, FALSE, sizeof(Duel));
    for (guint i = 0; i < night->watches->len; i++) {
        Watch *watch = night->watches->pdata[i];
        watch->fate = foresee(night, watch);
        duels_add(duels, watch->base, watch->contender, watch->cells);
    }
    for (guint i = 0; i < night->watches->len; i++) { /* last, so that shards agree on the others */
        const Watch *watch = night->watches->pdata[i];
        if (watch->base)
            alarms_recall(watch, night->settings->threshold, duels);
    }
    const CompareSettings compare = {.duels = duels,
                                     .threshold = night->settings->threshold,
                                     .seconds = seconds,
                                     .overtime = MIN(2 * night->settings->seconds, MOST_OVERTIME),
                                     .facts = night_step_facts(night, "compare"),
                                     .findings = night->settings->findings};
    const bool is_done = compare_run(&compare, night->run.database, &night->compare, error);
    g_ptr_array_extend(night->findings, night->compare.findings, NULL, NULL);
    return is_done;
}

static GStrv name_cells(const Watch *watch) {
    GStrv names = g_new0(char *, watch->cells->len + 1);
    for (guint i = 0; i < watch->cells->len; i++) {
        const Cell *cell = &g_array_index(watch->cells, Cell, i);
        names[i] = g_strdup_printf("%s %dx%d", cell->family, cell->width, cell->height);
    }
    return names;
}

/* A gain on a few cells could hide a loss on the others, so it moves no baseline. */
static bool saw_all_cells(const Night *night, const Watch *watch) {
    g_auto(GStrv) tonight = name_cells(watch);
    for (char **name = watch->baseline.cells; name && *name; name++)
        if (!g_strv_contains((const char *const *)tonight, *name))
            return false;
    return night->settings->facts.shard.count == 1;
}

static Fate judge(const Night *night, const Watch *watch) {
    if (watch->contender->has_failed)
        return FATE_WRONG;
    if (watch->base->has_failed)
        return FATE_UNUSABLE;
    size_t verdicts[COMPARISON_UNSURE + 1] = {0};
    const GArray *comparisons = night->compare.comparisons;
    for (guint i = 0; i < comparisons->len; i++) {
        const Comparison *comparison = &g_array_index(comparisons, Comparison, i);
        verdicts[comparison->verdict] += comparison->solver == watch->contender->name;
    }
    if (verdicts[COMPARISON_SLOWER] > 0)
        return FATE_REGRESSED;
    if (verdicts[COMPARISON_UNSURE] > 0)
        return FATE_UNSURE;
    if (verdicts[COMPARISON_FASTER] == 0)
        return FATE_KEPT;
    return saw_all_cells(night, watch) ? FATE_IMPROVED : FATE_GAIN_NOT_KEPT;
}

/* A folder of baselines may be shared read-only, so this is no failure of the night. */
static void update_alarms(const Night *night, const Watch *watch) {
    g_autoptr(GError) error = NULL;
    const GArray *comparisons = night->compare.comparisons;
    for (guint i = 0; i < comparisons->len && !error; i++) {
        const Comparison *comparison = &g_array_index(comparisons, Comparison, i);
        if (comparison->solver == watch->contender->name)
            alarm_update(watch, comparison, &error);
    }
    if (error)
        console_warn("later nights will not know of this slowdown: %s", error->message);
}

static bool settle(const Night *night, const Watch *watch, GError **error) {
    const Contender *contender = watch->contender;
    const Baseline *baseline = &watch->baseline;
    const Shard shard = night->settings->facts.shard;
    if (watch->fate == FATE_WRONG && shard.count > 1 && contender->hash)
        return baseline_reject(baseline, contender->hash, error);
    if (watch->fate == FATE_IDENTICAL)
        alarms_clear(watch);
    const bool is_lost = watch->fate == FATE_IDENTICAL && !baseline_verify(baseline, NULL);
    if (watch->fate != FATE_FIRST && watch->fate != FATE_ACCEPTED && watch->fate != FATE_IMPROVED &&
        !is_lost)
        return true;
    g_auto(GStrv) cells = name_cells(watch);
    if (!baseline_set(baseline, contender->binary, contender->hash,
                      contender->solver ? "" : contender->candidate->artifact_suffix,
                      (const char *const *)cells, shard, error))
        return false;
    alarms_clear(watch);
    return watch->fate != FATE_ACCEPTED ||
           comparisons_accept(night->run.database, contender->candidate->problem->name,
                              contender->name, baseline->hash, error);
}

bool night_compare(Night *night, double seconds, GError **error) {
    if (!run_duels(night, seconds, error))
        return false;
    for (guint i = 0; i < night->watches->len; i++) {
        Watch *watch = night->watches->pdata[i];
        if (watch->base)
            watch->fate = judge(night, watch);
        update_alarms(night, watch);
        GError *trouble = NULL;
        if (stop_signal() || !settle(night, watch, &trouble))
            watch->fate = watch->fate == FATE_REGRESSED ? FATE_REGRESSED : FATE_OPEN;
        if (trouble)
            night_keep_trouble(night, trouble);
    }
    return true;
}
