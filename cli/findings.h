/* What the commands that make findings share. */
#pragma once

#include "cli/json.h"
#include "cli/options.h"
#include "fuzz/findings/findings.h"

/* From --db, --save, --cflags and the limits. */
FindingsSettings setup_findings_settings(const Options *options);

json_t *finding_json(const Finding *finding);

/* An object with `cases`, `seconds`, `seed`, `disagreements` and `ignored`, to add to and print. */
json_t *findings_json(const Findings *findings, uint64_t cases, double seconds, uint64_t seed);
