/* Arrays in an arena whose final size is not known. */
#pragma once

#include "core/base/memory.h"

#include <string.h>

/* Moves a full array to one of twice the capacity, so all copies together stay within the last. */
static inline void *grow_array(Arena *arena, const void *items, size_t *capacity,
                               size_t item_bytes) {
    const size_t bytes = *capacity * item_bytes;
    *capacity *= 2;
    return memcpy(arena_take(arena, 2 * bytes), items, bytes);
}
