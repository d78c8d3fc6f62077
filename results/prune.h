/* Dropping old runs. */
#pragma once

#include "results/database.h"

typedef struct {
    uint64_t dropped;
    uint64_t kept;  /* old, but holding a recorded grid or a disagreement that still matters */
    GStrv binaries; /* the hashes of those that only the dropped runs had timed; to g_strfreev */
} Pruned;

bool database_prune(Database *database, uint64_t older_than_days, Pruned *pruned, GError **error);
