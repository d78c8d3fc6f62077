/* A walker that has just entered a square, in one word: moves, heading, row and column. */
#pragma once

#include "core/solver.h"

#include <string.h>

/* Arrivals sort by moves. No shortest walk makes more than two for each square, so they fit. */
typedef uint64_t Arrival;

enum { ARRIVAL_HEADING_SHIFT = 32, ARRIVAL_MOVES_SHIFT = 34 };

#define NO_ESCAPE (UINT32_MAX >> 2)
#define ARRIVAL_STATE_BITS ((UINT64_C(1) << ARRIVAL_MOVES_SHIFT) - 1)
#define ARRIVAL_HEADING_BITS (UINT64_C(3) << ARRIVAL_HEADING_SHIFT)

static inline uint32_t place_of(Point at) {
    return (uint32_t)at.y << 16 | (uint32_t)at.x;
}

static inline Arrival arrival_at(Point at, uint32_t moves) {
    return (uint64_t)moves << ARRIVAL_MOVES_SHIFT | place_of(at);
}

static inline Point arrival_square(Arrival arrival) {
    return (Point){(uint16_t)arrival, (uint16_t)(arrival >> 16)};
}

static inline Heading arrival_heading(Arrival arrival) {
    return arrival >> ARRIVAL_HEADING_SHIFT & 3;
}

static inline uint32_t arrival_moves(Arrival arrival) {
    return (uint32_t)(arrival >> ARRIVAL_MOVES_SHIFT);
}

/* What a move adds to an arrival, its heading aside. */
static inline uint64_t arrival_stride(Heading heading) {
    const Point step = point_step((Point){0, 0}, heading);
    return (UINT64_C(1) << ARRIVAL_MOVES_SHIFT) + (uint64_t)(step.y * 65536 + step.x);
}

static inline Arrival arrival_facing(Arrival arrival, Heading heading) {
    return (arrival & ~ARRIVAL_HEADING_BITS) | (uint64_t)heading << ARRIVAL_HEADING_SHIFT;
}

static inline Arrival arrival_moved(Arrival arrival, Heading heading) {
    return arrival_facing(arrival + arrival_stride(heading), heading);
}

/* The walker that makes the same move the other way, with no moves counted. */
static inline Arrival arrival_reversed(Arrival arrival) {
    const Heading back = heading_turn(arrival_heading(arrival), 2);
    return arrival_moved(arrival, back) & ARRIVAL_STATE_BITS;
}

/* 64 squares of a row, from any multiple of 8. */
static inline uint64_t squares_at(const char *bytes) {
    uint64_t squares;
    memcpy(&squares, bytes, sizeof squares);
    return squares;
}

typedef struct {
    uint64_t above, here, below;
} Around;

/* Three rows, from the column west of a square that must not be on the edge. */
static inline Around rows_near(const char *rows, size_t pitch, Point at) {
    const unsigned first = (unsigned)at.x - 1, shift = first % 8;
    const char *above = rows + ((unsigned)at.y - 1) * pitch + first / 8;
    return (Around){squares_at(above) >> shift, squares_at(above + pitch) >> shift,
                    squares_at(above + 2 * pitch) >> shift};
}

static inline Around rows_around(const Grid *grid, Point at) {
    return rows_near((const char *)grid->rows, sizeof(uint64_t) * (size_t)grid->stride, at);
}

/* A bit for each heading that has floor next to the square. */
static inline unsigned sides_of(Around around) {
    return (unsigned)((around.here & 5) + (around.above & 2) + 4 * (around.below & 2));
}

static inline unsigned open_sides(const Grid *grid, Point at) {
    return sides_of(rows_around(grid, at));
}

/* Lists the free moves from an inner square, and returns their count. All four are written. */
static inline size_t list_first_moves(const Grid *grid, Point start, Arrival *moves) {
    const unsigned open = open_sides(grid, start);
    size_t count = 0;
    moves[1] = moves[2] = moves[3] = 0;
#pragma GCC unroll 4
    for (Heading heading = WEST; heading <= SOUTH; heading++) {
        moves[count] = arrival_moved(arrival_at(start, 0), heading);
        count += open >> heading & 1;
    }
    return count;
}

/* A bit for each of the blocks of 2x2 squares around an inner square that is all floor. */
static inline uint64_t open_blocks(const Grid *grid, Point at) {
    const Around around = rows_around(grid, at);
    const uint64_t pairs = (around.here & around.above & 7) | (around.here & around.below & 7) << 4;
    return pairs & pairs >> 1;
}

static inline bool is_in_the_open(const Grid *grid, Point at) {
    const uint64_t blocks = open_blocks(grid, at);
    return blocks & (blocks - 1);
}

/* The rule of turning: which of the open sides a walker may leave by. */
static inline unsigned ways_on(Heading heading, unsigned open) {
    static const uint8_t ways[4][16] = {
        [WEST] = {0, 1, 2, 2, 0, 1, 2, 2, 8, 8, 10, 10, 8, 8, 10, 10},
        [NORTH] = {0, 1, 2, 1, 4, 5, 4, 5, 0, 1, 2, 1, 4, 5, 4, 5},
        [EAST] = {0, 0, 2, 2, 4, 4, 2, 2, 8, 8, 10, 10, 8, 8, 10, 10},
        [SOUTH] = {0, 1, 0, 1, 4, 5, 4, 5, 8, 1, 8, 1, 4, 5, 4, 5},
    };
    return ways[heading][open];
}

/* Moves a walker on while it has one way only, up to the edge or `stop`. */
Arrival run_corridor(const Grid *grid, Arrival arrival, Point stop);

/* Lists the moves from the edge onto inner floor, and returns their count: up to `most` + 1. */
size_t list_ways_in(const Grid *grid, size_t most, Arrival *ways);
