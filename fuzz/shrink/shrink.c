#include "fuzz/shrink/shrink.h"

#include "fuzz/shrink/shrinker.h"

#include <math.h>

enum { FLAKY_RUNS = 20, FLAKY_REPEATS = 4 };

void shrunk_clear(Shrunk *shrunk) {
    batch_clear(&shrunk->cases);
    attempt_clear(&shrunk->attempt);
}

/* A failure that shows a known symptom is another one only if it stays much larger. */
static size_t size_of_known(const Shrinker *shrinker, const Complaint *complaint) {
    size_t squares = 0;
    for (size_t i = 0; i < complaint->known_count; i++) {
        const KnownFailure *known = &complaint->known[i];
        if (!(known->symptoms & complaint->seen->symptoms))
            continue;
        if (known->case_count > 1 && shrinker->best.count > 1)
            return SIZE_MAX;
        squares = MAX(squares, 2 * known->squares);
    }
    return squares;
}

static bool isolate(Shrinker *shrinker) {
    const double deadline = shrinker_deadline(shrinker, 1, 3);
    for (int run = 0; run < FLAKY_RUNS && shrinker_goes_on(shrinker, deadline); run++) {
        if (shrinker_reproduce(shrinker)) {
            shrinker->repeats = run > 0 ? FLAKY_REPEATS : 1;
            pass_drop_cases(shrinker);
            return true;
        }
    }
    return false;
}

/* Whether the one case of the best passes when it comes after another. */
static bool is_masked_in_batches(Shrinker *shrinker) {
    if (shrinker->best.count > 1 || shrinker_bounds(shrinker).max_cases == 1 ||
        !shrinker_draft_simplest(shrinker))
        return false;
    const Case pair[] = {shrinker->draft.maze, shrinker->best.cases[0]};
    return !shrinker_fails(shrinker, (Cases){pair, 2});
}

/* False if the time ran out before the passes were stuck. */
static bool make_small(Shrinker *shrinker) {
    const double start = shrinker_spent(shrinker);
    shrinker->runs_singly = is_masked_in_batches(shrinker);
    pass_fill_cases(shrinker);
    const bool may_leap = shrinker->known_squares == 0;
    const bool is_smallest =
        may_leap && pass_enumerate(shrinker, shrinker_deadline(shrinker, 0.2, 4));
    if (may_leap && !is_smallest)
        pass_leap(shrinker, shrinker_deadline(shrinker, 0.3, 6));
    /* What is merely slow or large has to grow again, so polishing it may be in vain. */
    const bool may_regrow = shrinker_is_probing(shrinker);
    pass_drop_lines(shrinker, shrinker_deadline(shrinker, 1, may_regrow ? 15 : 120));
    /* A timeout has the whole time limit still to pay, when it is confirmed. */
    const double seconds = is_smallest ? 0.1 : shrinker->verdict == VERDICT_TIMEOUT ? 0.6 : 1.1;
    const double deadline = shrinker_deadline(shrinker, seconds, may_regrow ? 5 : 20) -
                            (shrinker_spent(shrinker) - start) / 2;
    while (pass_search(shrinker, deadline))
        pass_drop_lines(shrinker, deadline);
    if (may_leap && pass_go_alone(shrinker, shrinker_deadline(shrinker, 0.7, 10)))
        pass_drop_lines(shrinker, shrinker_deadline(shrinker, 0.3, 10));
    return shrinker_goes_on(shrinker, deadline);
}

static void make_plain(Shrinker *shrinker) {
    const double deadline = shrinker_deadline(shrinker, 0.2, 10);
    for (bool is_simpler = true; is_simpler;) {
        is_simpler = pass_add_walls(shrinker, deadline);
        is_simpler |= pass_move_markers(shrinker, deadline);
        is_simpler |= pass_drop_lines(shrinker, deadline);
        is_simpler |= pass_drop_cases(shrinker);
    }
}

/* Runs the best a few times more, or often once it has passed. This fills in its diagnosis. */
static void count_failures(Shrinker *shrinker, Shrunk *shrunk) {
    enum { STEADY_RUNS = 8 };
    const double steady_deadline = shrinker_deadline(shrinker, 0.1, 1);
    const double flaky_deadline = shrinker_deadline(shrinker, 1, 4);
    shrinker->tester.terse = false;
    shrunk->runs = shrunk->failures = 1;
    for (;;) {
        const bool is_flaky = shrunk->failures < shrunk->runs || shrinker->repeats > 1;
        if (shrunk->runs >= (is_flaky ? FLAKY_RUNS : STEADY_RUNS) ||
            !shrinker_goes_on(shrinker, is_flaky ? flaky_deadline : steady_deadline))
            break;
        const bool fails =
            shrinker_fails_within(shrinker, cases_of(&shrinker->best), (Allowance){0});
        if (fails)
            attempt_copy(&shrinker->evidence, &shrinker->latest);
        else if (!shrinker_goes_on(shrinker, INFINITY))
            break;
        shrunk->runs++;
        shrunk->failures += fails;
    }
    shrinker->tester.terse = true;
}

static ShrunkKind run_passes(Shrinker *shrinker, const Complaint *complaint, Shrunk *shrunk) {
    const bool is_timeout = shrinker->verdict == VERDICT_TIMEOUT;
    if (is_timeout && !timeout_isolate(shrinker, fmax(complaint->patience, SHRINK_PATIENCE)))
        return SHRUNK_TO_SLOW;
    const bool repeats = is_timeout ||
                         (shrinker->verdict == VERDICT_MEMORY && memory_isolate(shrinker)) ||
                         isolate(shrinker);
    if (repeats && !verdict_is_about_output(shrinker->verdict) && !shrinker->is_confirmed)
        shrunk->dealt_with = shrinker->best.cases[shrinker->best.count - 1].origin.line + 1;

    if (!shrinker->needs_new_symptom) {
        shrinker->known_squares = size_of_known(shrinker, complaint);
        if (!repeats || !make_small(shrinker))
            return SHRUNK_KNOWN;
    } else if (repeats && !shrinker->is_confirmed) {
        make_small(shrinker);
    }
    if (repeats && !shrinker->is_confirmed)
        make_plain(shrinker);
    if (!shrinker->needs_new_symptom && !shrinker_goes_on(shrinker, INFINITY))
        return SHRUNK_KNOWN;
    if (is_timeout)
        return timeout_confirm(shrinker) ? SHRUNK_FAILURE : SHRUNK_TO_SLOW;
    if (shrinker->probe_bytes > 0) {
        memory_confirm(shrinker, complaint);
        return SHRUNK_FAILURE;
    }

    count_failures(shrinker, shrunk);
    if (repeats && shrunk->failures < shrunk->runs && shrinker->repeats == 1) {
        shrinker->repeats = FLAKY_REPEATS;
        g_hash_table_remove_all(shrinker->tried);
        pass_drop_cases(shrinker);
        make_small(shrinker);
        count_failures(shrinker, shrunk);
    }
    return SHRUNK_FAILURE;
}

bool shrink(const Tester *tester, const Complaint *complaint, Shrunk *shrunk, GError **error) {
    g_auto(Shrinker) shrinker;
    shrinker_init(&shrinker, tester, complaint);
    shrinker.tester.known = 0;
    for (size_t i = 0; i < complaint->known_count; i++)
        shrinker.tester.known |= complaint->known[i].symptoms;
    shrinker.needs_new_symptom = complaint->seen->symptoms & ~shrinker.tester.known;

    *shrunk = (Shrunk){.runs = 1, .failures = 1, .dealt_with = complaint->cases.count};
    shrunk->kind = run_passes(&shrinker, complaint, shrunk);
    shrunk->cases = shrinker.best;
    shrunk->attempt = shrinker.evidence;
    shrinker.best = (Batch){0};
    shrinker.evidence = (Attempt){0};
    if (!shrinker.error)
        return true;
    g_propagate_error(error, g_steal_pointer(&shrinker.error));
    return false;
}
