/* One run of a candidate on some cases, judged against the right answers. */
#pragma once

#include "core/candidates/referee.h"

/* A view of the cases of one input. */
typedef struct {
    const Case *at;
    size_t count;
} Cases;

static inline Cases cases_of(const Batch *batch) {
    return (Cases){batch->cases, batch->count};
}

static inline Cases cases_part(Cases cases, size_t first, size_t end) {
    return (Cases){cases.at + first, end - first};
}

size_t cases_squares(Cases cases);

/*
 * The ways in which a run is wrong, as bits: its verdict or, for a wrong answer of the right shape,
 * each wrong field. Where there is just one field, too low and too high are told apart.
 */
typedef uint32_t Symptoms;

/* Who is tested, and by which thread. */
typedef struct {
    const Referee *referee;
    Runner *runner;
    const Candidate *candidate;
    BuildKind build;
    Symptoms known;            /* an answer that is wrong in some other way is singled out first */
    const atomic_bool *cancel; /* may be NULL */
    bool terse;                /* as in Trial */
} Tester;

static inline double tester_time_limit(const Tester *tester) {
    return tester->candidate->builds[tester->build].limits.cpu_seconds;
}

/* Each replaces the build's limit, unless it is 0. */
typedef struct {
    double cpu_seconds, wall_seconds;
    size_t memory_bytes;
    bool unbuffered; /* so that the output shows how far a run got before it was cut off */
} Allowance;

/* All zeros is ready for use. */
typedef struct {
    Verdict verdict; /* OK also when the run was cut short */
    BuildKind build;
    Symptoms symptoms;
    GString *expected, *actual, *diagnosis;
    size_t line, field; /* of a wrong answer, as in Judgement */
    size_t first, end;  /* the cases most likely at fault */
    double cpu_seconds, wall_seconds;
    size_t peak_bytes;
    bool was_answering; /* it died straight after a right answer, which shows on which case */
    bool slept;         /* a timeout by the clock, with processor time to spare */
} Attempt;

void attempt_clear(Attempt *attempt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

void attempt_copy(Attempt *copy, const Attempt *attempt);

static inline bool verdict_is_about_output(Verdict verdict) {
    return verdict == VERDICT_WRONG_ANSWER || verdict == VERDICT_PRESENTATION;
}

/*
 * Replaces `expected` with the right output. With `quickly` it may come from the default solver,
 * which attempt_run() never blames a candidate on.
 */
bool attempt_expect(const Referee *referee, Runner *runner, Cases cases, bool quickly,
                    GString *expected, GError **error);

/* `expected` is from attempt_expect(), or NULL. */
bool attempt_run(const Tester *tester, Cases cases, const GString *expected, Allowance allowance,
                 Attempt *attempt, GError **error);

/* Tries each build in turn within its own limits, until one fails. Sets the tester's build. */
bool attempt_each_build(Tester *tester, Cases cases, Attempt *attempt, GError **error);

/* How many of the cases, from the first, the tier and the validator allow. */
bool attempt_count_valid(const Referee *referee, Runner *runner, Cases cases, size_t *valid,
                         GError **error);
