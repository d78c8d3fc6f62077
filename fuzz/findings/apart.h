/* A built-in solver in a process of its own, where it can crash, and where the sanitizers are. */
#pragma once

#include "core/candidates/candidate.h"

/* `FUZZER --solve PROBLEM SOLVER` answers the judge's text on stdin. */
#define FUZZER_SOLVE_OPTION "--solve"

Candidate *solver_apart(const Problem *problem, const Solver *solver, GError **error);

/* False if mazelab was built without the sanitizers for its solvers. */
bool solver_apart_is_sanitized(const Candidate *candidate);
