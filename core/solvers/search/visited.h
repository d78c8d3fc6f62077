/* A set of squares that the queries on one grid share. Emptying it costs only what it holds. */
#pragma once

#include "core/base/memory.h"
#include "core/grid.h"

#include <glib.h>
#include <string.h>

typedef struct {
    uint64_t *words;
    size_t stride;
    uint32_t *used; /* the words that are not 0 */
    size_t used_count;
} Visited;

static inline Visited visited_new(const Grid *grid, Arena *arena) {
    const size_t bytes = grid_row_bytes(grid);
    uint64_t *words = memset(arena_take(arena, bytes), 0, bytes);
    return (Visited){words, (size_t)grid->stride,
                     arena_array(arena, uint32_t, bytes / sizeof *words + 1), 0};
}

static inline void visited_empty(Visited *set) {
    for (size_t i = 0; i < set->used_count; i++)
        set->words[set->used[i]] = 0;
    set->used_count = 0;
}

static inline size_t visited_word(const Visited *set, Point at) {
    return (size_t)at.y * set->stride + (size_t)(at.x >> 6);
}

static inline bool visited_has(const Visited *set, Point at) {
    return set->words[visited_word(set, at)] >> (at.x & 63) & 1;
}

/* False if the square was there already. */
static inline bool visited_add(Visited *set, Point at) {
    if (visited_has(set, at))
        return false;
    const size_t word = visited_word(set, at);
    set->used[set->used_count] = (uint32_t)word;
    set->used_count += !set->words[word];
    set->words[word] |= UINT64_C(1) << (at.x & 63);
    return true;
}
