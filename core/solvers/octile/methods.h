/* The solvers of `octile`. */
#pragma once

#include "core/solvers/search/jumps.h"

extern const Solver octile_auto, octile_astar, octile_jps;

/* These are for cases that all share one grid. The caller rewinds `scratch`. */

/* Jumps until that has cost as much as starting an atlas. Returns the cases answered. */
size_t jump_while_cheap(const Case *cases, size_t count, Answer *answers, Arena *scratch);

/*
 * Jump point search that keeps its jumps in an atlas. False if a sample of the cases shows that all
 * would take more than `patience` steps, each the following of one jump.
 */
typedef bool RecallJumps(const Case *cases, size_t count, int64_t patience, Answer *answers,
                         Arena *scratch);
ISA_DECLARE(RecallJumps, recall_jumps);
