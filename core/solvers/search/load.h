#pragma once

#include "core/solvers/flood/lanes.h"

#include <string.h>

/* From any address. */
TEMPLATE Lanes lanes_at(const uint64_t *words) {
    Lanes lanes;
    memcpy(&lanes, words, sizeof lanes);
    return lanes;
}
