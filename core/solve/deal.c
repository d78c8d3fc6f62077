#include "core/solve/deal.h"

#include "core/base/parallel.h"

typedef struct {
    const Solver *solver;
    const Case *cases;
    size_t count, jobs;
    Answer *answers;
} Deal;

static void solve_share(void *context, unsigned job) {
    const Deal *deal = context;
    const size_t count = (deal->count - job + deal->jobs - 1) / deal->jobs;
    Arena scratch = {0};
    Case *cases = arena_array(&scratch, Case, count);
    Answer *answers = arena_array(&scratch, Answer, count);
    for (size_t i = 0; i < count; i++)
        cases[i] = deal->cases[job + i * deal->jobs];
    deal->solver->solve(cases, count, answers, &scratch);
    for (size_t i = 0; i < count; i++)
        deal->answers[job + i * deal->jobs] = answers[i];
    arena_clear(&scratch);
}

void deal_out(const Solver *solver, const Case *cases, size_t count, unsigned jobs,
              Answer *answers) {
    enum { CASES_PER_JOB = 64 };
    Deal deal = {solver, cases, count, MIN(count / CASES_PER_JOB + 1, jobs), answers};
    parallel_run((unsigned)deal.jobs, solve_share, &deal);
}
