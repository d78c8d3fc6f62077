/* What a grid looks like, by a sample of its words. For *.isa.c files. */
#pragma once

#include "core/solvers/flood/forks.h"

#include <glib.h>

/* Counts in the sample. */
typedef struct {
    int64_t floor;
    int64_t rooms;     /* blocks of 2×2 that are all floor */
    int64_t corners;   /* those with one wall */
    int64_t dead_ends; /* only those that open to the south */
    int64_t few_corners;
} Texture;

TEMPLATE Texture texture_of(const Grid *grid, uint32_t samples) {
    const ptrdiff_t stride = grid->stride;
    const uint64_t words = grid_row_bytes(grid) / sizeof(uint64_t);
    Texture texture = {0};
    for (uint32_t i = 1; i <= samples; i++) {
        /* Multiples of the golden ratio spread evenly, and fall in with no pattern of a maze. */
        const uint64_t *word = grid->rows + ((uint32_t)(i * 0x9e3779b9U) * words >> 32);
        const uint64_t both = word[0] & word[stride], one = word[0] ^ word[stride];
        texture.floor += __builtin_popcountll(word[0]);
        texture.rooms += __builtin_popcountll(both & both >> 1);
        texture.dead_ends +=
            __builtin_popcountll(both & ~(word[0] << 1 | word[0] >> 1 | word[-stride]));
        /* One row that is full of corners says little of the others. */
        texture.corners += MIN(__builtin_popcountll((both & one >> 1) | (one & both >> 1)), 8);
    }
    /* A corridor that crosses the grid has a few at each end, whatever its length. */
    texture.few_corners =
        texture.floor / 100 + texture.floor * 12 / (grid->width + grid->height + 64);
    return texture;
}

static inline bool is_roomy(Texture texture) {
    return 10 * texture.rooms > 3 * texture.floor;
}

static inline bool is_open(Texture texture) {
    return 10 * texture.rooms > 7 * texture.floor;
}

static inline bool is_straight(Texture texture) {
    return texture.corners <= texture.few_corners;
}

static inline bool is_very_straight(Texture texture) {
    return texture.corners <= texture.few_corners / (is_open(texture) ? 8 : 3);
}

static inline bool is_thin(Texture texture) {
    return 64 * texture.rooms <= texture.floor;
}

static inline bool is_bushy(Texture texture) {
    return is_thin(texture) && 64 * texture.dead_ends > texture.floor;
}

/* Whether it is more than a corridor with a branch or two. */
static inline bool branches(const Grid *grid) {
    enum { MOST_FORKS = 4 };
    return count_forks(grid, MOST_FORKS) > MOST_FORKS;
}
