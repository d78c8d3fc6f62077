/*
 * The tiles of a small maze, drawn in advance. So that no step need look for the exit, a corridor
 * leads from each marker out of the grid, to a margin on which walkers halt.
 */
#pragma once

#include "core/base/lanes.h"
#include "core/solvers/poj3083/tiles.h"
#include "core/solvers/search/metric.h"

enum {
    PITCH = 32, /* tiles in a row; the last is the margin of the next row's first */
    MAP_MAX_SIDE = 2 * PITCH - 5,
    MAP_TILES = PITCH * PITCH,
    /* A map has ENTRY_PORTS * the pattern for each tile, or this. */
    HALT = TILE_PATTERNS * ENTRY_PORTS,
};

/* Tiles side by side, 16 bits each. */
#if LANE_COUNT == 1
typedef uint64_t Patterns;
#else
typedef uint16_t Patterns __attribute__((vector_size(32)));
#endif

/* A row's share of the patterns from tile x on, as their lowest row. */
TEMPLATE Patterns row_patterns(const uint64_t *row, int32_t x) {
    enum { LOWEST_ROW = (7 << 6) * ENTRY_PORTS };
    uint64_t squares;
    memcpy(&squares, (const char *)row + x / 4 - 1, sizeof squares);
#if LANE_COUNT == 1
    return (squares << 2 & 0x3fe00) * UINT64_C(0x40010004001) &
           LOWEST_ROW * UINT64_C(0x1000100010001);
#else
    /* Each tile picks the two bytes that have its three squares, and shifts them by a product. */
#define FOUR_TILES(at) (at), (at) + 1, (at) + 1, (at) + 2, (at) + 1, (at) + 2, (at) + 1, (at) + 2
#define FOUR_SHIFTS 1 << 2, 1 << 8, 1 << 6, 1 << 4
    typedef uint64_t Copies __attribute__((vector_size(sizeof(Patterns))));
    typedef uint8_t Bytes __attribute__((vector_size(sizeof(Patterns))));
    const Bytes bytes = (Bytes)((Copies){0} + squares);
    const Bytes picked =
        SHUFFLE(Bytes, bytes, bytes, FOUR_TILES(0), FOUR_TILES(1), FOUR_TILES(18), FOUR_TILES(19));
    return (Patterns)picked * (Patterns){FOUR_SHIFTS, FOUR_SHIFTS, FOUR_SHIFTS, FOUR_SHIFTS} &
           LOWEST_ROW;
#endif
}

static inline void map_draw(const Grid grid, uint16_t *map) {
    const uint64_t *end = grid.rows + grid.height;
    for (int32_t x = 0; 2 * x <= grid.width; x += (int32_t)(sizeof(Patterns) / sizeof *map)) {
        uint16_t *out = &map[x];
        Patterns upper = {0};
#pragma GCC unroll 2
        for (const uint64_t *row = grid.rows; row < end; row += 2, out += PITCH) {
            const Patterns lower = row_patterns(row + 1, x);
            const Patterns whole = upper | row_patterns(row, x) >> 3 | lower;
            memcpy(out, &whole, sizeof whole);
            upper = lower >> 6;
        }
        if (grid.height % 2 == 0)
            memcpy(out, &upper, sizeof upper);
    }
}

/* A dead end on the edge, which a hand that follows the outline of the floor cannot miss. */
static inline bool is_door(const Grid *grid, Point at) {
    const uint64_t *row = grid->rows + at.y;
    const uint64_t ways =
        (row[0] << 1 >> at.x & 5) | (row[-1] >> at.x & 1) << 1 | (row[1] >> at.x & 1) << 3;
    /* As grid_on_edge(), with no branch on which of the edges it is. */
    const int32_t inside = at.x * (grid->width - 1 - at.x) * at.y * (grid->height - 1 - at.y);
    return !((ways & (ways - 1)) | (uint64_t)inside);
}

static inline bool map_suits(const Case *maze) {
    const Grid *grid = &maze->grid;
    const Point start = case_start(maze), exit = maze->markers[1];
    return MIN(grid->width, grid->height) > 1 && MAX(grid->width, grid->height) <= MAP_MAX_SIDE &&
           metric_distance(MANHATTAN, start, exit) > 1 && is_door(grid, start) &&
           is_door(grid, exit);
}

/* A corridor from the margin. Its two walls run through one tile, or two side by side. */
typedef struct {
    Heading inwards;
    int32_t outwards; /* from a tile to the margin */
    int32_t length;   /* in squares, outside the grid */
    int32_t tiles[2]; /* the last before the margin, of its west or north wall and of the other */
} Door;

static inline Door door_open(const Grid *grid, Point at, uint16_t *map) {
    /* By heading, and by whether the door's row or column is odd: what it adds to the patterns. */
    static const uint16_t openings[4][2][2][2] = {
#define OPENING(line, apart) {{(line) << (apart)}, {(line) << 2 * (apart), (line)}}
        [WEST] = {OPENING(04, 3), OPENING(06, 3)},
        [NORTH] = {OPENING(0100, 1), OPENING(0110, 1)},
        [EAST] = {OPENING(01, 3)},
        [SOUTH] = {OPENING(01, 1)},
#undef OPENING
    };
    static const int32_t outwards[4] = {[WEST] = 1, [NORTH] = PITCH, [EAST] = -1, [SOUTH] = -PITCH};
    const Heading inwards =
        (Heading)__builtin_ctz((unsigned)((at.x == grid->width - 1) << WEST | (at.x == 0) << EAST |
                                          (at.y == grid->height - 1) << NORTH | 1 << SOUTH));
    const unsigned upright = inwards % 2, odd = (unsigned)(at.x % 2 | at.y % 2 << 1);
    const unsigned is_long = odd >> upright & 1, is_split = odd >> !upright & 1;
    const int32_t along = outwards[upright], across = outwards[!upright];
    const int32_t first = at.y / 2 * PITCH + at.x / 2 + (int32_t)is_long * along;
    const Door door = {inwards, outwards[inwards], 1 + (int32_t)is_long,
                       .tiles = {first, first + (int32_t)is_split * across}};
    for (int wall = 0; wall < 2; wall++) {
        map[door.tiles[wall]] |=
            (uint16_t)(openings[inwards][is_long][is_split][wall] * ENTRY_PORTS);
        map[door.tiles[wall] + door.outwards] = HALT;
    }
    return door;
}

/* By which a hand comes in, and the other hand goes out. */
static inline unsigned door_tile(Door door, Hand hand) {
    return (unsigned)door.tiles[heading_turn(door.inwards, hand_side(hand)) >= EAST];
}
