/* A set of squares that the queries on one grid share. Emptying it costs only the rows in use. */
#pragma once

#include "core/base/memory.h"
#include "core/grid.h"

#include <glib.h>
#include <string.h>

typedef struct {
    uint64_t *words;
    size_t stride, first, last; /* the range of words that may have bits set */
} Visited;

/* To be emptied before its first use. */
static inline Visited visited_new(const Grid *grid, Arena *arena) {
    const size_t words = grid_row_bytes(grid) / sizeof(uint64_t);
    return (Visited){arena_array(arena, uint64_t, words), (size_t)grid->stride, 0, words - 1};
}

static inline void visited_empty(Visited *set) {
    if (set->first <= set->last)
        memset(set->words + set->first, 0, (set->last - set->first + 1) * sizeof(uint64_t));
    set->first = SIZE_MAX;
    set->last = 0;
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
    set->words[word] |= UINT64_C(1) << (at.x & 63);
    set->first = MIN(set->first, word);
    set->last = MAX(set->last, word);
    return true;
}
