/* Which shards of a job are there. */
#pragma once

#include "results/merge.h"

/* The IncompleteJobs that any of some runs belongs to. `runs` is a JSON array of their ids. */
GPtrArray *shards_incomplete_jobs(Database *database, const char *runs);
