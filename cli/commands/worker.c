#include "bench/timing/worker.h"
#include "cli/command.h"
#include "cli/setup/setup.h"

static Status run(const Options *options, GError **error) {
    g_autofree const char **words = setup_operands(options, OPTION_END);
    g_autofree const char **solvers = setup_operands(options, OPTION_SOLVER);
    g_autofree const char **inputs = setup_operands(options, OPTION_INPUT);
    if (g_strcmp0(words[0], WORKER_PROTOCOL) != 0) {
        error_set(error, STATUS_BAD_INPUT, "this mazelab's worker speaks protocol %s only",
                  WORKER_PROTOCOL);
        return STATUS_BAD_INPUT;
    }
    WorkerJob job = {.problem = setup_problem(options, error),
                     .plugin = words[1],
                     .mazes = inputs[0],
                     .passes = options->count,
                     .seconds = options->time};
    if (!job.problem)
        return STATUS_BAD_INPUT;
    if (!job.mazes) {
        worker_list_solvers(job.problem);
        return STATUS_OK;
    }
    if (!solvers[0] == !job.plugin)
        error_set(error, STATUS_BAD_INPUT, "a worker times either one --solver or one plugin");
    else if (solvers[0])
        job.solver = problem_find_solver(job.problem, solvers[0], error);
    return !*error && worker_run(&job, error) ? STATUS_OK : STATUS_BAD_INPUT;
}

const Command worker_command = {
    .name = "worker",
    .usage = "PROTOCOL -p PROBLEM [--solver NAME | PLUGIN] [--input FILE]",
    .summary = "time one solver for another mazelab, or with no --input list the solvers",
    .options = {OPTION_PROBLEM, OPTION_SOLVER, OPTION_INPUT, OPTION_COUNT, OPTION_TIME},
    .max_words = 2,
    .is_internal = true,
    .run = run,
};
