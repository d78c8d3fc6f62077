#include "fuzz/findings/apart.h"

#include "core/base/files.h"
#include "core/candidates/allowance.h"

Candidate *solver_apart(const Problem *problem, const Solver *solver, GError **error) {
    g_autofree char *fuzzer = file_helper("fuzz-solvers", error);
    if (!fuzzer)
        return NULL;
    Candidate *candidate = candidate_from_solver(problem, solver);
    const char *argv[] = {fuzzer, FUZZER_SOLVE_OPTION, problem->name, solver->name, NULL};
    g_strfreev(candidate->builds[BUILD_PLAIN].environment);
    candidate->builds[BUILD_PLAIN] = build_make(problem, argv, RUNTIME_SANITIZED, &(Limits){0});
    return candidate;
}

bool solver_apart_is_sanitized(const Candidate *candidate) {
    const GStrv argv = candidate->builds[BUILD_PLAIN].argv;
    return argv && runtime_of_executable(argv[0]) == RUNTIME_SANITIZED;
}
