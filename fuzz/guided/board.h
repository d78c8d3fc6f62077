/*
 * What mazelab and one fuzzer share. A fuzzer is started as
 *
 *     FUZZER BOARD PROBLEM FAMILY CORPUS POOL SUBJECT...
 *
 * BOARD is a file that both map. FAMILY may be empty. CORPUS is the folder of earlier runs' mazes,
 * and POOL is libFuzzer's own folder, which all jobs share. The subjects are solvers' names, or
 * the builds of a program in the order of Subject, where a missing one is empty.
 */
#pragma once

#include "core/candidates/process/protocol.h"
#include "gen/generate.h"

#include <stdatomic.h>

typedef enum { SUBJECT_TRACED, SUBJECT_REFERENCE, SUBJECT_PLAIN, SUBJECT_SANITIZED } Subject;

typedef struct {
    Tier tier;
    SizeRange size;
    uint64_t seed;   /* this fuzzer's own */
    double deadline; /* by clock_wall() */
    Limits limits;   /* that the user set */

    atomic_uint_least64_t cases;
    size_t replayed; /* how many mazes of the corpus it has been through */
    bool has_replayed_all;
    size_t subject; /* the solver at work, or SIZE_MAX for the reference */
} Board;

/* After BOARD: the parcel of cases that a subject failed on; the bytes that a fuzzer died of. */
#define BOARD_SUSPECT_SUFFIX ".suspect"
#define BOARD_CRASH_SUFFIX ".crash"

/* Maps the file, which is made if need be. */
Board *board_map(const char *path, GError **error);
void board_unmap(Board *board);
