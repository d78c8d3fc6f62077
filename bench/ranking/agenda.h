/*
 * Which cells a bench run times, and in what order. The choice depends on the settings and never on
 * the clock, so that shards split exactly the cells of the whole run.
 */
#pragma once

#include "bench/ranking/bench.h"

typedef struct {
    Heat *heat;
    Cell cell;
    size_t squares; /* how large a workload the time allows */
} Slot;

typedef struct {
    GArray *slots; /* this shard's, those that matter most first */
    size_t left_out;
    double seconds_for_all;
    GPtrArray *batches; /* what the cells borrow */
    GStringChunk *names;
} Agenda;

/* `heats` has one for each contest. Clear the agenda whatever is returned. */
bool agenda_make(Agenda *agenda, const BenchSettings *settings, const GPtrArray *heats,
                 Database *database, GError **error);

void agenda_clear(Agenda *agenda);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Agenda, agenda_clear)
