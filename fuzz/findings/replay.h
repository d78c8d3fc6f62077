/* One stored disagreement, shown and run again. */
#pragma once

#include "fuzz/findings/findings.h"
#include "results/disagreements.h"

/* As it was stored, to finding_free(). `problem` may be NULL. */
Finding *finding_from_stored(const Problem *problem, const Disagreement *stored);

/*
 * Runs a candidate on the stored input. Sets `finding` to how it fails now, or to NULL. If it is
 * the candidate that the disagreement names, the status is brought up to date, also in `stored`.
 */
bool replay_run(Database *database, Disagreement *stored, const Candidate *candidate,
                Finding **finding, GError **error);
