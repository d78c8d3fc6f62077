#include "cli/setup.h"

static Candidate *open_operand(const Operand *operand, const Problem *problem,
                               const CandidateSettings *settings, GError **error) {
    if (operand->option == OPTION_CMD)
        return candidate_from_command(problem, operand->text, settings, error);
    if (operand->option == OPTION_END)
        return candidate_from_file(problem, operand->text, settings, error);
    const Solver *solver = problem_find_solver(problem, operand->text, error);
    return solver ? candidate_from_solver(problem, solver) : NULL;
}

GPtrArray *setup_candidates(const Options *options, const Problem *problem, bool sanitize,
                            GError **error) {
    g_autoptr(GPtrArray) candidates =
        g_ptr_array_new_with_free_func((GDestroyNotify)candidate_free);
    const CandidateSettings settings = setup_candidate_settings(options, sanitize);
    for (size_t i = 0; i < options->operand_count; i++) {
        if (options->operands[i].option == OPTION_INPUT)
            continue;
        Candidate *candidate = open_operand(&options->operands[i], problem, &settings, error);
        if (!candidate)
            return NULL;
        g_ptr_array_add(candidates, candidate);
    }
    if (!setup_names_candidates(options))
        for (const Solver *const *solver = problem->solvers; *solver; solver++)
            if (solver_is_available(*solver))
                g_ptr_array_add(candidates, candidate_from_solver(problem, *solver));
    if (candidates->len > 0)
        return g_steal_pointer(&candidates);
    error_set(error, STATUS_BAD_INPUT, "%s has no built-in solvers; name a program", problem->name);
    return NULL;
}
