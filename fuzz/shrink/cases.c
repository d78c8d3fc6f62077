/* Shrinks an input by whole cases. */
#include "fuzz/shrink/shrinker.h"

static bool try_part(Shrinker *shrinker, size_t first, size_t end) {
    return shrinker_try(shrinker, cases_part(cases_of(&shrinker->best), first, end));
}

static bool try_suspects(Shrinker *shrinker) {
    const size_t first = shrinker->evidence.first, end = shrinker->evidence.end;
    const size_t count = shrinker->best.count;
    return (first > 0 && try_part(shrinker, first, end)) ||
           (first > 1 && end - first == 1 && try_part(shrinker, first - 1, end)) ||
           (end < count && try_part(shrinker, 0, end)) || try_part(shrinker, 0, count);
}

bool shrinker_reproduce(Shrinker *shrinker) {
    if (!try_suspects(shrinker))
        return false;
    /* This run may point to a case where the first could not. */
    const size_t first = shrinker->evidence.first, end = shrinker->evidence.end;
    if (shrinker_is_probing(shrinker) && shrinker->best.count > 2 && end - first == 1)
        try_part(shrinker, first, end);
    return true;
}

/* Leaves some cases out or, given a filler, puts that in the place of each. */
static bool try_without(Shrinker *shrinker, size_t first, size_t end, const Case *filler) {
    const Batch *best = &shrinker->best;
    g_autofree Case *cases = g_new(Case, best->count);
    size_t count = 0;
    for (size_t i = 0; i < best->count; i++)
        if (i < first || i >= end || filler)
            cases[count++] = i < first || i >= end ? best->cases[i] : *filler;
    const Cases rest = {cases, count};
    return count > 0 && cases_squares(rest) < cases_squares(cases_of(best)) &&
           shrinker_try(shrinker, rest);
}

/* Goes through the cases from the end, in ever shorter stretches. */
static bool thin_out(Shrinker *shrinker, const Case *filler) {
    /* Where the number of cases is what matters, nothing can go, and a few tries show it. */
    enum { MOST_MISSES = 12 };
    const double deadline = shrinker_deadline(shrinker, 2, 40);
    bool is_smaller = false;
    for (size_t length = shrinker->best.count; length > 1;) {
        length = (MIN(length, shrinker->best.count) + 1) / 2;
        unsigned misses = 0;
        for (size_t end = shrinker->best.count;
             end > 0 && misses < MOST_MISSES && shrinker_goes_on(shrinker, deadline);) {
            const size_t first = end - MIN(length, end);
            const bool is_gone = try_without(shrinker, first, end, filler);
            is_smaller |= is_gone;
            misses = is_gone || filler ? 0 : misses + 1;
            end = first;
        }
    }
    return is_smaller;
}

bool pass_drop_cases(Shrinker *shrinker) {
    return thin_out(shrinker, NULL);
}

bool pass_fill_cases(Shrinker *shrinker) {
    return shrinker->best.count > 1 && shrinker_draft_simplest(shrinker) &&
           thin_out(shrinker, &shrinker->draft.maze);
}
