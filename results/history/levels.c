/*
 * Works on logarithms. Spikes are replaced by the running median, the series is split wherever
 * the means on either side differ by more than its noise explains, and splits that turn out weak
 * beside their final neighbours are undone.
 */
#include "results/history/levels.h"

#include <math.h>
#include <stdbool.h>

enum {
    SHORTEST_LEVEL = 3,
    MEDIAN_SPAN = 2 * SHORTEST_LEVEL - 1,
    SHORTEST_WINDOW = 16,
};

static const double least_change = 0.02;
static const double least_noise = 0.001;
static const double spike_reach = 3; /* in standard deviations */

typedef struct {
    size_t count;
    double *strays;   /* how far each value is from the running median */
    double *sums;     /* sums[i] is the total of the first i values, less spikes */
    double threshold; /* the least gain that noise does not explain */
    GArray *cuts;     /* size_t, rising: where each level starts, and the end */
} Search;

/* The standard deviation, from the steps between neighbours, with the few large ones clipped. */
static double estimate_noise(const double *logs, size_t count) {
    double step = INFINITY, earlier;
    do {
        earlier = step;
        double total = 0;
        for (size_t i = 1; i < count; i++)
            total += MIN(fabs(logs[i] - logs[i - 1]), 3 * earlier);
        step = total / (double)(count - 1);
    } while (step < 0.97 * earlier && step > least_noise);
    return MAX(step * sqrt(G_PI) / 2, least_noise);
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double median_of_five(const double *five) {
    /* The least and the greatest of the first four cannot be the median. */
    const double a = larger(smaller(five[0], five[1]), smaller(five[2], five[3]));
    const double b = smaller(larger(five[0], five[1]), larger(five[2], five[3]));
    return larger(smaller(a, b), smaller(larger(a, b), five[4]));
}

static void sum_without_spikes(Search *search, const double *logs, double noise) {
    const size_t count = search->count;
    double *sums = search->sums;
    const double reach = spike_reach * noise;
    sums[0] = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t centre = CLAMP(i, MEDIAN_SPAN / 2, count - 1 - MEDIAN_SPAN / 2);
        const double median = median_of_five(&logs[centre - MEDIAN_SPAN / 2]);
        search->strays[i] = logs[i] - median;
        sums[i + 1] = sums[i] + (fabs(search->strays[i]) > reach ? median : logs[i]);
    }
}

static double mean(const Search *search, size_t start, size_t end) {
    return (search->sums[end] - search->sums[start]) / (double)(end - start);
}

/* By how much a cut lowers the squared error. */
static double gain(const Search *search, size_t start, size_t cut, size_t end) {
    const double *sums = search->sums;
    const double left = (double)(cut - start), right = (double)(end - cut);
    const double gap = (sums[cut] - sums[start]) * right - (sums[end] - sums[cut]) * left;
    return gap * gap / (left * right * (left + right));
}

/* 0 when no cut passes the threshold. */
static size_t best_cut(const Search *search, size_t start, size_t end) {
    size_t best = 0;
    double most = search->threshold;
    for (size_t cut = start + SHORTEST_LEVEL; cut + SHORTEST_LEVEL <= end; cut++) {
        const double gained = gain(search, start, cut, end);
        if (gained > most) {
            most = gained;
            best = cut;
        }
    }
    return best;
}

/* A level that soon came back hardly moves the mean of a long stretch, so windows are tried too. */
static size_t find_cut(const Search *search, size_t start, size_t end) {
    size_t cut = best_cut(search, start, end);
    for (size_t window = (end - start) / 4; !cut && window >= SHORTEST_WINDOW / 2; window /= 4)
        for (size_t at = start; !cut && at < end; at += window)
            cut = best_cut(search, at, MIN(at + window + window / 2, end));
    return cut;
}

static void split(Search *search) {
    for (guint level = 0; g_array_index(search->cuts, size_t, level) < search->count;) {
        const size_t *bounds = &g_array_index(search->cuts, size_t, level);
        const size_t cut = find_cut(search, bounds[0], bounds[1]);
        if (cut)
            g_array_insert_val(search->cuts, level + 1, cut);
        else
            level++;
    }
}

/* Slow runs come in a row by chance, the more often the more of them the series has. */
static bool is_chance(const Search *search, double step, size_t length) {
    size_t as_far = 0;
    for (size_t i = 0; i < search->count; i++)
        as_far += search->strays[i] / step >= 0.5;
    const double count = (double)search->count;
    return count * pow((double)as_far / count, 1 + (double)length / 2) > 0.01;
}

static bool is_telling(const Search *search, size_t start, size_t cut, size_t end) {
    const double step = mean(search, cut, end) - mean(search, start, cut);
    const size_t shorter = MIN(cut - start, end - cut);
    const double departure = shorter == end - cut ? step : -step;
    return fabs(step) >= least_change &&
           (shorter >= SHORTEST_WINDOW || !is_chance(search, departure, shorter));
}

/* Undoes the weakest cut that is too small or too uncertain, if there is one. */
static bool undo_weak_cut(Search *search) {
    const size_t *cuts = &g_array_index(search->cuts, size_t, 0);
    guint weakest = 0;
    double least = INFINITY;
    for (guint i = 1; i + 1 < search->cuts->len; i++) {
        const double gained = gain(search, cuts[i - 1], cuts[i], cuts[i + 1]);
        if (gained < least && (gained <= search->threshold ||
                               !is_telling(search, cuts[i - 1], cuts[i], cuts[i + 1]))) {
            least = gained;
            weakest = i;
        }
    }
    if (weakest)
        g_array_remove_index(search->cuts, weakest);
    return weakest;
}

/* Moves each cut to its best place between its neighbours. */
static void settle_cuts(Search *search) {
    size_t *cuts = &g_array_index(search->cuts, size_t, 0);
    for (guint i = 1; i + 1 < search->cuts->len; i++) {
        const size_t best = best_cut(search, cuts[i - 1], cuts[i + 1]);
        cuts[i] = best ? best : cuts[i];
    }
}

void levels_find_changes(const double *values, size_t count, GArray *changes) {
    if (count < 2 * SHORTEST_LEVEL)
        return;
    g_autofree double *logs = g_new(double, count);
    g_autofree double *strays = g_new(double, count);
    g_autofree double *sums = g_new(double, count + 1);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(values[i]);
    const double noise = estimate_noise(logs, count);

    /* A short series tells less about its noise, so it has to show more. */
    const double deviations = 5 + 16 / (double)count;
    g_autoptr(GArray) bounds = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_array_append_vals(bounds, (size_t[]){0, count}, 2);
    Search search = {count, strays, sums, deviations * deviations * noise * noise, bounds};
    sum_without_spikes(&search, logs, noise);
    split(&search);
    do
        settle_cuts(&search);
    while (undo_weak_cut(&search));

    const size_t *cuts = &g_array_index(bounds, size_t, 0);
    for (guint i = 1; i + 1 < bounds->len; i++) {
        const LevelChange change = {cuts[i], cuts[i + 1] - cuts[i],
                                    exp(mean(&search, cuts[i - 1], cuts[i])),
                                    exp(mean(&search, cuts[i], cuts[i + 1]))};
        g_array_append_val(changes, change);
    }
}
