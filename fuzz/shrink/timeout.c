/*
 * Shrinking takes a run of a few milliseconds too many for a hang. Only the result is held to the
 * whole limit, and it grows again if it was merely slow.
 */
#include "fuzz/shrink/shrinker.h"

#include <math.h>

/* Whether the last case takes `seconds`, on top of the time of those before it. */
static bool last_case_takes(Shrinker *shrinker, Cases cases, double seconds) {
    const double noise = 1.5;
    const Limits *limits = &shrinker->tester.candidate->builds[shrinker->tester.build].limits;
    Allowance allowance = {.cpu_seconds = seconds, .wall_seconds = limits->wall_seconds};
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
    if (shrinker_try_simplest(shrinker))
        return true;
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

bool timeout_confirm(Shrinker *shrinker) {
    if (shrinker->is_confirmed || accept_if_true(shrinker, cases_of(&shrinker->best)))
        return true;
    if (!regrow(shrinker, accept_if_true))
        return false;
    if (shrinker->verdict != VERDICT_TIMEOUT)
        trim_regrown(shrinker);
    return true;
}
