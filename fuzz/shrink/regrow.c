/* The way back up, for an input that was shrunk against less than the whole limit. */
#include "fuzz/shrink/cut.h"
#include "fuzz/shrink/shrinker.h"

#include <math.h>

/* Repeats the middle of a maze across its shorter side. */
static void grow(Shrinker *shrinker, const Case *maze) {
    Cut cut = {.is_columns = maze->grid.width < maze->grid.height};
    const int32_t side = cut_side(cut, &maze->grid);
    cut.first = side / 2 + 1;
    cut.count = -MAX(side / 10, 1);
    cut_apply(cut, maze, &shrinker->draft);
    shrinker_repair(shrinker);
}

/* What the latest run took of that which is limited. */
static double taken(const Shrinker *shrinker) {
    return shrinker->verdict == VERDICT_MEMORY ? (double)shrinker->latest.peak_bytes
                                               : shrinker->latest.cpu_seconds;
}

static double limit(const Shrinker *shrinker) {
    const Limits *limits = &shrinker->tester.candidate->builds[shrinker->tester.build].limits;
    return shrinker->verdict == VERDICT_MEMORY ? (double)limits->memory_bytes : limits->cpu_seconds;
}

/*
 * Grows the maze of the latest run, for as long as that makes it take much more. Runs near the
 * limit are dear, so it skips the steps that would still fall short at the pace so far, and is not
 * given up for its size once it is near.
 */
static bool accept_grown(Shrinker *shrinker, const Case *maze, size_t most_squares,
                         Acceptance *accept) {
    enum { MOST_STEPS = 3, NEAR = 10 };
    const double much = shrinker->verdict == VERDICT_MEMORY ? 1.1 : 1.3; /* times are noisy */
    g_auto(Draft) grown = {0};
    draft_copy(&grown, maze);
    int steps = 1;
    for (double before = 0; taken(shrinker) > much * before;) {
        const double shortfall = fmax(limit(shrinker) / taken(shrinker), 1);
        if (before > 0)
            steps =
                (int)fmin(1 + steps * log(shortfall) / log(taken(shrinker) / before), MOST_STEPS);
        before = taken(shrinker);
        for (int step = 0; step < steps; step++) {
            grow(shrinker, &grown.maze);
            draft_copy(&grown, &shrinker->draft.maze);
        }
        const Cases cases = {&grown.maze, 1};
        if ((cases_squares(cases) >= most_squares && shortfall > NEAR) ||
            !shrinker_is_valid(shrinker, cases))
            return false;
        if (accept(shrinker, cases))
            return true;
    }
    return false;
}

bool regrow(Shrinker *shrinker, Acceptance *accept) {
    const GPtrArray *history = shrinker->history;
    const double deadline = shrinker_spent(shrinker) + 2.5 * tester_time_limit(&shrinker->tester);
    for (guint step = history->len; step-- > 0 && shrinker_goes_on(shrinker, INFINITY);) {
        if (step > 0 && !shrinker_goes_on(shrinker, deadline))
            continue;
        const Cases cases = cases_of(history->pdata[step]);
        /* A maze that is known to grow harder is a better bet than one of about its size. */
        const size_t larger =
            step > 0 ? cases_squares(cases_of(history->pdata[step - 1])) / 2 * 3 : SIZE_MAX;
        if (accept(shrinker, cases) ||
            (cases.count == 1 && accept_grown(shrinker, cases.at, larger, accept)))
            return true;
    }
    return false;
}

void trim_regrown(Shrinker *shrinker) {
    pass_drop_cases(shrinker);
    shrinker->runs_singly = true; /* proposals that just pass would add up to a long run */
    pass_drop_lines(shrinker, shrinker_deadline(shrinker, 0.4, 1));
}
