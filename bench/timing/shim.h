/* Google Benchmark, as one C function in a module that is loaded when it is needed. */
#pragma once

#include <stddef.h>

#define SHIM_FILE "benchmark-shim.so"
#define SHIM_SYMBOL "shim_measure"

typedef struct {
    void (*pass)(void *context);
    void *context;
    int passes; /* in one repetition */
    int repetitions;
} ShimJob;

/* Writes the CPU seconds of a pass, once per repetition, and returns how many it wrote. */
typedef size_t ShimMeasure(const ShimJob *job, double *seconds);
