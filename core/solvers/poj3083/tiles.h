/*
 * Wall following, a tile at a time. A walker goes from corner to corner of the squares, along the
 * wall at its hand. A tile is 2x2 corners, so the 3x3 squares around them settle all that happens
 * in it: one look-up gives the heading that the walker leaves with, and about two moves.
 */
#pragma once

#include "core/solvers/poj3083/variants.h"

#include <string.h>

/* Tile x, y has the squares from 2x - 1, 2y - 1. Its pattern has bit 3 * row + column for each. */
enum { TILE_PATTERNS = 512 };

/* How a walker comes into a tile: 4 * hand + heading, or from the start, by the tile's corner. */
enum { ENTRY_PORTS = 8, TILE_PORTS = 16 };

typedef struct {
    uint32_t visits; /* 3 bits a square: the move that first enters it, or 0 */
    uint8_t moves;
    uint8_t port; /* of the next tile; the walker stays here for ever if this is no entry */
    int8_t dx, dy;
} Crossing;

typedef struct {
    Crossing crossings[TILE_PATTERNS][TILE_PORTS];
} Tiles;

/* Worked out on the first call. */
const Tiles *tiles_get(void);

/* Counts small mazes, and says whether there have been enough to be worth working the tiles out. */
bool tiles_pay_off(size_t small_mazes);

typedef struct {
    Point tile;
    unsigned port;
    int64_t squares;
} Walker;

/* A row's squares from 8 * byte - 8 on. */
static inline uint32_t row_bits_from(const uint64_t *row, int32_t byte) {
    uint32_t bits;
    memcpy(&bits, (const char *)row + byte - 1, sizeof bits);
    return bits;
}

static inline unsigned tile_pattern(const Grid *grid, Point tile) {
    const int32_t byte = tile.x >> 2, shift = 7 + 2 * (tile.x & 3);
    const uint64_t *middle = grid_row(grid, 2 * tile.y);
    const uint64_t *lower = 2 * tile.y < grid->height ? middle + grid->stride : middle;
    return (row_bits_from(middle - grid->stride, byte) >> shift & 7) |
           (row_bits_from(middle, byte) >> shift & 7) << 3 |
           (row_bits_from(lower, byte) >> shift & 7) << 6;
}

static inline bool tile_has_square(Point tile, Point square) {
    return ((unsigned)(square.x - 2 * tile.x + 1) < 3) &
           ((unsigned)(square.y - 2 * tile.y + 1) < 3);
}

/* Facing west, a hand tries south or north first: the walker heads for that side's east corner. */
static inline Walker walker_at_start(const Case *maze, Hand hand) {
    const Point corner = {case_start(maze).x + 1, case_start(maze).y + (hand == LEFT_HAND)};
    const unsigned place = (unsigned)((corner.x & 1) + 2 * (corner.y & 1));
    return (Walker){{corner.x >> 1, corner.y >> 1}, ENTRY_PORTS + 4 * hand + place, 1};
}

/* Crosses a tile, or stops on the exit and returns true. */
static inline bool walker_cross(Walker *walker, const Tiles *tiles, const Case *maze) {
    const Point tile = walker->tile, exit = maze->markers[1];
    const Crossing *crossing = &tiles->crossings[tile_pattern(&maze->grid, tile)][walker->port];
    if (tile_has_square(tile, exit)) {
        const int square = 3 * (exit.y - 2 * tile.y + 1) + exit.x - 2 * tile.x + 1;
        const uint32_t move = crossing->visits >> 3 * square & 7;
        walker->squares += move;
        if (move)
            return true;
    }
    walker->tile = (Point){tile.x + crossing->dx, tile.y + crossing->dy};
    walker->port = crossing->port;
    walker->squares += crossing->moves;
    return false;
}
