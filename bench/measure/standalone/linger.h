/* A slowdown of a known size, for testing that it is found. */
#pragma once

#include <time.h>

#ifndef SLOWDOWN_PERCENT
#define SLOWDOWN_PERCENT 0
#endif

static inline double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Burns SLOWDOWN_PERCENT of the CPU time that has been used since `start`. */
static inline void linger(double start) {
    double now = cpu_seconds();
    const double end = now + (now - start) * SLOWDOWN_PERCENT / 100;
    while (now < end)
        now = cpu_seconds();
}
