/* One of several parts of a job, each of which may run on its own machine. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t index, count; /* {0, 1} is the whole job */
} Shard;

static inline bool shard_owns(Shard shard, uint64_t piece) {
    return piece % shard.count == shard.index;
}
