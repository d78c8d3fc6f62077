/* Findings as JSON. */
#pragma once

#include "cli/print/json.h"
#include "fuzz/findings/findings.h"

json_t *finding_json(const Finding *finding);

/* An object with `cases`, `seconds`, `seed`, `disagreements` and `ignored`, to add to and print. */
json_t *findings_json(const Findings *findings, uint64_t cases, double seconds, uint64_t seed);
