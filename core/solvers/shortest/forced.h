/*
 * Follows a corridor for as long as it leaves no choice, on a grid that has one word to a row. It
 * is written with branches, which a processor predicts along straight runs and staircases.
 */
#pragma once

#include "core/grid.h"

typedef struct {
    const uint64_t *row;
    uint64_t bit;
} Spot;

static inline Spot spot_of(const Grid *grid, Point at) {
    return (Spot){grid_row(grid, at.y), UINT64_C(1) << at.x};
}

/* The squares of a row where a walk along it has to look around. */
static inline uint64_t stops_in_row(const uint64_t *row, Spot end) {
    return ~(row[0] << 1 & row[0] >> 1) | row[-1] | row[1] | (row == end.row ? end.bit : 0);
}

/* Walks up or down from a square, over those that only lead on. Returns the moves. */
static inline int64_t pass_column(Spot *at, ptrdiff_t step, Spot end) {
    const uint64_t sides = at->bit << 1 | at->bit >> 1;
    const uint64_t *first = at->row, *last = at->bit == end.bit ? end.row : NULL;
    while (at->row != last && !(*at->row & sides) && at->row[step] & at->bit)
        at->row += step;
    return (at->row - first) * step;
}

static inline int64_t pass_row(Spot *at, Heading heading, Spot end) {
    const uint64_t stops = stops_in_row(at->row, end);
    const int from = __builtin_ctzll(at->bit);
    const int moves =
        heading == EAST ? __builtin_ctzll(stops >> from) : __builtin_clzll(stops << (63 - from));
    at->bit = heading == EAST ? at->bit << moves : at->bit >> moves;
    return moves;
}

/* Moves `from` to the first fork or dead end, or to `to`. Returns the moves. */
static inline int64_t follow_forced(const Grid *grid, Point *from, Point to) {
    enum { W = 1 << WEST, N = 1 << NORTH, E = 1 << EAST, S = 1 << SOUTH };
    const Spot end = spot_of(grid, to);
    Spot at = spot_of(grid, *from);
    int64_t moves = 0;
    for (unsigned back = 0; at.row != end.row || at.bit != end.bit; moves++) {
        const unsigned open = (*at.row & at.bit >> 1 ? W : 0) | (at.row[-1] & at.bit ? N : 0) |
                              (*at.row & at.bit << 1 ? E : 0) | (at.row[1] & at.bit ? S : 0);
        const unsigned onward = open & ~back;
        if (onward == W) {
            at.bit >>= 1;
            moves += back == E ? pass_row(&at, WEST, end) : 0;
            back = E;
        } else if (onward == E) {
            at.bit <<= 1;
            moves += back == W ? pass_row(&at, EAST, end) : 0;
            back = W;
        } else if (onward == N) {
            at.row--;
            moves += back == S ? pass_column(&at, -1, end) : 0;
            back = S;
        } else if (onward == S) {
            at.row++;
            moves += back == N ? pass_column(&at, 1, end) : 0;
            back = N;
        } else {
            break;
        }
    }
    *from = (Point){__builtin_ctzll(at.bit), (int32_t)(at.row - grid->rows)};
    return moves;
}
