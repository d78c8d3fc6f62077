/* Solves cases that may share grids on several cores. */
#pragma once

#include "core/solver.h"

/*
 * A solver prepares a shared grid once a call, so each job makes only one call. A scenario's hard
 * cases come last, so the jobs take the cases in turn.
 */
void deal_out(const Solver *solver, const Case *cases, size_t count, unsigned jobs,
              Answer *answers);
