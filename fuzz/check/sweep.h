/* Deals a supply of cases to the entrants, on all cores. */
#pragma once

#include "fuzz/check/entrant.h"
#include "fuzz/check/supply.h"

typedef struct {
    Supply supply;
    Entrant *entrants;
    size_t entrant_count;
    unsigned jobs;
    bool is_counted;         /* false for stored cases */
    double seconds;          /* 0 for no limit */
    bool has_default_effort; /* in place of `seconds` */

    /* What was done. */
    uint64_t cases, ruled_out;
} Sweep;

/* Ends when the cases or the time run out, when every entrant is out, or on Ctrl-C. */
bool sweep_run(Sweep *sweep, GError **error);
