/* Generated cases on stdout. */
#pragma once

#include "core/base/shard.h"
#include "gen/generate.h"

/*
 * Writes the shard's part of cases 0..count-1, as one file of the problem's. The bytes do not
 * depend on `jobs`, nor the memory on `count`. A case that the problem's validator refuses is drawn
 * again.
 */
bool generate_write(const Recipe *recipe, uint64_t count, Shard shard, unsigned jobs,
                    GError **error);
