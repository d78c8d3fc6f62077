/* A walker that has just entered a square, in one word: moves, heading, row and column. */
#pragma once

#include "core/solver.h"

#include <string.h>

/* Arrivals sort by moves. No shortest walk makes more than two for each square, so they fit. */
typedef uint64_t Arrival;

enum { ARRIVAL_HEADING_SHIFT = 32, ARRIVAL_MOVES_SHIFT = 34 };

#define NO_ESCAPE (UINT32_MAX >> 2)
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

/* 64 squares of a row, from any multiple of 8. */
static inline uint64_t squares_at(const char *bytes) {
    uint64_t squares;
    memcpy(&squares, bytes, sizeof squares);
    return squares;
}

/* A bit for each heading that has floor next to a square, which must not be on the edge. */
static inline unsigned open_sides(const Grid *grid, Point at) {
    const ptrdiff_t pitch = (ptrdiff_t)sizeof(uint64_t) * grid->stride;
    const unsigned first = (unsigned)at.x - 1, shift = first % 8;
    const char *row = (const char *)grid->rows + at.y * pitch + first / 8;
    return (unsigned)((squares_at(row) >> shift & 5) | (squares_at(row - pitch) >> shift & 2) |
                      (squares_at(row + pitch) >> shift & 2) << 2);
}

/* The rule of turning: which of the open sides a walker may leave by. */
static inline unsigned ways_on(Heading heading, unsigned open) {
    const unsigned turns = open & 10U >> heading % 2;
    return turns | (open & (unsigned)!turns << heading);
}

/* Moves a walker on while it has one way only, up to the edge or `stop`. */
Arrival run_corridor(const Grid *grid, Arrival arrival, Point stop);

/* Lists the moves from the edge onto inner floor, and returns their count: up to `most` + 1. */
size_t list_ways_in(const Grid *grid, size_t most, Arrival *ways);
