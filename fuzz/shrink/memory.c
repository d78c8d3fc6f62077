/*
 * Filling the whole memory at every try would take most of the time, so shrinking takes a few
 * megabytes too many for a hoard. Only the result is held to the whole limit.
 */
#include "fuzz/shrink/shrinker.h"

#include <math.h>

bool memory_isolate(Shrinker *shrinker) {
    enum { MARGIN_BYTES = 1 << 20 };
    const double least_probe = 0.01, noise = 2;
    const Attempt *latest = &shrinker->latest, *seen = &shrinker->evidence;
    if (shrinker_try_simplest(shrinker))
        return true;
    if (latest->verdict != VERDICT_OK || latest->peak_bytes == 0)
        return false;
    const size_t bytes = latest->peak_bytes / 2 * 3 + MARGIN_BYTES;
    if (2 * bytes > seen->peak_bytes)
        return false;
    shrinker_remember(shrinker);
    shrinker->probe_bytes = bytes;
    const double share =
        (double)(bytes - latest->peak_bytes) / (double)(seen->peak_bytes - latest->peak_bytes);
    shrinker->probe = fmax(least_probe, noise * share * seen->cpu_seconds);
    if (!shrinker_reproduce(shrinker)) {
        shrinker->probe_bytes = 0;
        return false;
    }
    pass_drop_cases(shrinker);
    return true;
}

static bool accept_if_true(Shrinker *shrinker, Cases cases) {
    return shrinker_try_within(shrinker, cases, (Allowance){0});
}

void memory_confirm(Shrinker *shrinker, const Complaint *complaint) {
    shrinker->probe_bytes = 0;
    if (accept_if_true(shrinker, cases_of(&shrinker->best)))
        return;
    if (!regrow(shrinker, accept_if_true)) {
        attempt_copy(&shrinker->latest, complaint->seen);
        shrinker_accept(shrinker, complaint->cases);
    }
    trim_regrown(shrinker);
}
