/* What a trace holds that none before it did, and the same as features for libFuzzer. */
#pragma once

#include "fuzz/standalone/program/trace.h"
#include "gen/random.h"

typedef enum {
    NOVELTY_NONE,
    NOVELTY_COUNT, /* a site ran about as often as it never had, or more often than ever */
    NOVELTY_LEAD,  /* a new site, a closer comparison, or one more step of a short loop */
} Novelty;

typedef struct History History;

History *history_new(void);

Novelty history_compare(const History *history, const Trace *trace);

/* Remembers the trace, and sets libFuzzer's features. `lead` is its number if it is a lead. */
void history_add(History *history, const Trace *trace, size_t lead);

/* The lead that got furthest at some site that few traces reach. */
size_t history_rare_lead(History *history);
