/*
 * Shrinking takes a run of a few milliseconds too many for a hang. Only the result is held to the
 * whole limit, and it grows again if it was merely slow.
 */
#include "fuzz/shrink/cut.h"
#include "fuzz/shrink/shrinker.h"

#include <math.h>

/* Whether the last case takes `seconds`, on top of the time of those before it. */
static bool last_case_takes(Shrinker *shrinker, Cases cases, double seconds) {
    const double noise = 1.5;
    const Limits *limits = &shrinker->tester.candidate->builds[shrinker->tester.build].limits;
    Allowance allowance = {seconds, limits->wall_seconds};
    if (shrinker->sleeps && seconds < limits->cpu_seconds)
        allowance.wall_seconds = seconds + 2 * shrinker->least_idle;
    if (cases.count > 1) {
        shrinker_fails_within(shrinker, cases_part(cases, 0, cases.count - 1), (Allowance){0});
        if (shrinker->latest.verdict == VERDICT_TIMEOUT) {
            shrinker->latest.verdict = VERDICT_OK;
            return false;
        }
        allowance.cpu_seconds += noise * shrinker->latest.cpu_seconds;
        allowance.wall_seconds += noise * shrinker->latest.wall_seconds;
    }
    return shrinker_fails_within(shrinker, cases, allowance);
}

bool timeout_isolate(Shrinker *shrinker, double patience) {
    const double least_probe = 0.01, limit = tester_time_limit(&shrinker->tester);
    shrinker->sleeps = shrinker->evidence.slept;
    /* The simplest maze shows how long the program takes to start, unless it always hangs. */
    if (shrinker_draft_simplest(shrinker)) {
        const Cases simplest = {&shrinker->draft.maze, 1};
        if (shrinker_fails_within(shrinker, simplest, (Allowance){0})) {
            shrinker_accept(shrinker, simplest);
            shrinker->is_confirmed = true;
            return true;
        }
    }
    shrinker->probe = fmax(least_probe, patience * patience / limit / 2);
    if (!shrinker_reproduce(shrinker))
        return false;
    pass_drop_cases(shrinker);
    shrinker->probe = least_probe;
    const Cases best = cases_of(&shrinker->best);
    if (!last_case_takes(shrinker, best, fmin(patience + shrinker->least_cpu, limit)))
        return false;
    g_ptr_array_set_size(shrinker->history, 0);
    shrinker_remember(shrinker);
    return true;
}

/* A failure of any kind within the whole limits is a true one. */
static bool accept_if_true(Shrinker *shrinker, Cases cases) {
    last_case_takes(shrinker, cases, tester_time_limit(&shrinker->tester));
    if (shrinker->error || shrinker->latest.verdict == VERDICT_OK)
        return false;
    shrinker->verdict = shrinker->latest.verdict;
    shrinker_accept(shrinker, cases);
    return true;
}

/* Repeats the middle of a maze across its shorter side. */
static void grow(Shrinker *shrinker, const Case *maze) {
    Cut cut = {.is_columns = maze->grid.width < maze->grid.height};
    const int32_t side = cut_side(cut, &maze->grid);
    cut.first = side / 2 + 1;
    cut.count = -MAX(side / 10, 1);
    cut_apply(cut, maze, &shrinker->draft);
    shrinker_repair(shrinker);
}

/* Grows a maze that was merely slow, for as long as that makes it much slower. */
static bool accept_grown(Shrinker *shrinker, const Case *maze, size_t most_squares) {
    const double much = 1.3;
    g_auto(Draft) grown = {0};
    draft_copy(&grown, maze);
    for (double seconds = 0; shrinker->latest.cpu_seconds > much * seconds;) {
        seconds = shrinker->latest.cpu_seconds;
        grow(shrinker, &grown.maze);
        draft_copy(&grown, &shrinker->draft.maze);
        const Cases cases = {&grown.maze, 1};
        if (cases_squares(cases) >= most_squares || !shrinker_is_valid(shrinker, cases))
            return false;
        if (accept_if_true(shrinker, cases))
            return true;
    }
    return false;
}

bool timeout_confirm(Shrinker *shrinker) {
    const double deadline = shrinker_spent(shrinker) + 3 * tester_time_limit(&shrinker->tester);
    if (shrinker->is_confirmed || accept_if_true(shrinker, cases_of(&shrinker->best)))
        return true;
    for (guint step = shrinker->history->len; step-- > 0 && shrinker_goes_on(shrinker, INFINITY);) {
        if (step > 0 && !shrinker_goes_on(shrinker, deadline))
            continue;
        const Cases cases = cases_of(shrinker->history->pdata[step]);
        /* A maze that is known to grow slower is a better bet than one of about its size. */
        const size_t larger =
            step > 0 ? cases_squares(cases_of(shrinker->history->pdata[step - 1])) / 2 * 3
                     : SIZE_MAX;
        if (accept_if_true(shrinker, cases) ||
            (cases.count == 1 && accept_grown(shrinker, cases.at, larger)))
            return true;
    }
    return false;
}
