#include "core/candidates/referee.h"

#include "core/base/stop.h"
#include "core/formats/text.h"

#include <string.h>

/* A brute force is not held to the judge's limits. */
static Candidate *open_program(const Problem *problem, const char *role, const char *path,
                               GError **error) {
    const CandidateSettings settings = {
        .limits = {.cpu_seconds = 5 * MAX(problem->judge.seconds, 1),
                   .memory_bytes = MAX(problem->judge.memory_bytes, (size_t)1 << 30),
                   .output_bytes = (size_t)256 << 20}};
    Candidate *program = candidate_from_artifact(problem, path, path, &settings, error);
    if (!program)
        g_prefix_error(error, "the %s of %s: ", role, problem->file);
    return program;
}

Referee *referee_open(const Problem *problem, Tier tier, GError **error) {
    g_autoptr(Referee) referee = g_new(Referee, 1);
    *referee = (Referee){.problem = problem, .tier = tier};
    referee->reference = problem->reference_path
                             ? open_program(problem, "reference", problem->reference_path, error)
                             : candidate_from_solver(problem, problem_reference(problem));
    if (!referee->reference)
        return NULL;
    if (problem->validator_path) {
        referee->validator = open_program(problem, "validator", problem->validator_path, error);
        if (!referee->validator)
            return NULL;
    }
    return g_steal_pointer(&referee);
}

void referee_free(Referee *referee) {
    if (!referee)
        return;
    candidate_free(referee->reference);
    candidate_free(referee->validator);
    g_free(referee);
}

static bool blame(const char *role, const Trial *trial, const char *fault, const char *detail,
                  GError **error) {
    enum { MOST_SHOWN = 3000 };
    g_autoptr(GString) input = g_string_new(NULL);
    text_print(trial->candidate->problem, trial->cases, trial->count, input);
    return fail_input(error, "the %s %s is at fault: %s (%s) on this input:\n%.*s%s", role,
                      trial->candidate->path, fault, detail, (int)MIN(input->len - 1, MOST_SHOWN),
                      input->str, input->len > MOST_SHOWN ? "..." : "");
}

/* How many of the cases may go into one run. */
static size_t run_length(const Referee *referee, size_t count) {
    return MIN(count, problem_bounds(referee->problem, referee->tier).max_cases);
}

bool referee_examine_all(const Referee *referee, Runner *runner, const Case *cases, size_t count,
                         const char **fault, GError **error) {
    *fault = NULL;
    for (size_t i = 0; i < count && !*fault; i++)
        *fault = problem_fault(referee->problem, referee->tier, &cases[i], runner_scratch(runner));
    Trial trial = {.candidate = referee->validator};
    for (size_t done = 0; referee->validator && done < count && !*fault; done += trial.count) {
        trial.cases = cases + done;
        trial.count = run_length(referee, count - done);
        const Outcome *outcome = runner_run(runner, &trial, error);
        if (!outcome)
            return false;
        if (outcome->verdict == VERDICT_CRASH) /* a failed assertion is the usual way to say no */
            *fault = "the validator rejects it";
        else if (outcome->verdict != VERDICT_OK)
            return blame("validator", &trial, verdict_names[outcome->verdict],
                         outcome->diagnosis->str, error);
    }
    return true;
}

bool referee_examine(const Referee *referee, Runner *runner, const Case *maze, const char **fault,
                     GError **error) {
    return referee_examine_all(referee, runner, maze, 1, fault, error);
}

bool referee_expect(const Referee *referee, Runner *runner, const Case *cases, size_t count,
                    GString *expected, GError **error) {
    g_string_truncate(expected, 0);
    size_t step = referee->reference->solver ? count : run_length(referee, count);
    for (size_t done = 0; done < count && !stop_signal();) {
        const Trial trial = {.candidate = referee->reference,
                             .cases = cases + done,
                             .count = MIN(step, count - done)};
        const Outcome *outcome = runner_run(runner, &trial, error);
        if (!outcome || stop_signal())
            return outcome != NULL;
        if (outcome->verdict != VERDICT_OK && step > 1) {
            step = 1; /* the batch may only have been too long; if not, this finds the case */
            continue;
        }
        if (outcome->verdict != VERDICT_OK)
            return blame("reference", &trial, verdict_names[outcome->verdict],
                         outcome->diagnosis->str, error);
        const GString *output = outcome->output;
        if (strspn(output->str, " \t\r\n") == output->len)
            return blame("reference", &trial, "no answer", "it printed nothing", error);
        if (expected->len > 0 && expected->str[expected->len - 1] != '\n')
            g_string_append_c(expected, '\n');
        g_string_append_len(expected, output->str, (gssize)output->len);
        done += trial.count;
    }
    return true;
}
