/* Putting walkers into a window, finding them, and taking them out. For *.isa.c files. */
#pragma once

#include "core/solvers/hdu2364/planes/window.h"
#include "core/solvers/hdu2364/search.h"

/* A bit for each pair of a grid's columns. */
typedef uint64_t Columns;

static inline Columns column_of(Point at) {
    return UINT64_C(1) << (unsigned)at.x / 2;
}

/* Where a walker is stored: one on the other colour is put a move back. */
static inline Point stored_square(Arrival arrival) {
    const Point at = arrival_square(arrival);
    return colour_of(at) == STORED ? at : arrival_square(arrival_reversed(arrival));
}

static inline void place_walker(const Window *window, const Grid *grid, Arrival arrival) {
    const Point at = stored_square(arrival);
    const unsigned open = open_sides(grid, at);
    const bool is_corridor = open == (1 << WEST | 1 << EAST) || open == (1 << NORTH | 1 << SOUTH);
    const bool turns = !is_corridor && colour_of(arrival_square(arrival)) == STORED;
    const Heading way = heading_turn(arrival_heading(arrival), turns);
    const Row row = window_row(window, at.y);
    const uint64_t bit = column_of(at) >> window->left / 2 << row.bit;
    row.stripe->leaving[way].lane[row.lane] |= bit;
    row.stripe->leaving[heading_turn(way, 2)].lane[row.lane] |= is_corridor ? 0 : bit;
}

static inline void copy_walkers(const Window *whole, const Window *folded) {
    for (int row = 0; row < folded->depth; row++) {
        Words *upper = whole->stripes[row].leaving;
        Words *lower = whole->stripes[row + folded->depth].leaving;
        UNROLLED
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            const Lanes both = folded->stripes[row].leaving[heading].all;
            upper[heading].all = (both & UINT32_MAX) << folded->left / 2;
            lower[heading].all = both >> 32 << folded->left / 2;
        }
    }
}

/* After a pass, two of the planes have every walker's square. */
static inline Columns find_columns(const Window *window) {
    Words squares = {0};
    for (int row = 0; row < window->depth; row += 2) {
        const Words *even = window->stripes[row].leaving, *odd = window->stripes[row + 1].leaving;
        squares.all |= even[WEST].all | even[NORTH].all | odd[WEST].all | odd[NORTH].all;
    }
    uint64_t bits = 0;
    UNROLLED
    for (int lane = 0; lane < LANE_COUNT; lane++)
        bits |= squares.lane[lane];
    return window->is_folded ? ((bits | bits >> 32) & UINT32_MAX) << window->left / 2 : bits;
}

/*
 * Drops the walkers that are in `seen`, four planes for each stripe, and adds the others to it.
 * Returns at most the number of squares that they are on, and 0 only if there are none.
 */
static inline int drop_seen(const Window *window, Lanes *seen) {
    Lanes squares = {0};
    for (Stripe *stripe = window->stripes, *end = stripe + window->depth; stripe < end; stripe++) {
        UNROLLED
        for (Heading heading = WEST; heading <= SOUTH; heading++, seen++) {
            const Lanes fresh = stripe->leaving[heading].all & ~*seen;
            stripe->leaving[heading].all = fresh;
            *seen |= fresh;
            squares |= fresh;
        }
    }
    return lanes_count(squares);
}

/* Lists the squares that have walkers, or returns -1 if they exceed `most`. */
static inline int list_front(const Window *window, int most, Point *front) {
    int count = 0;
    for (int row = 0; row < window->depth; row++) {
        const Words *leaving = window->stripes[row].leaving;
        const Words squares = {leaving[WEST].all | leaving[NORTH].all | leaving[EAST].all |
                               leaving[SOUTH].all};
        for (int lane = 0; lane < LANE_COUNT && lanes_any(squares.all); lane++)
            for (uint64_t bits = squares.lane[lane]; bits; bits &= bits - 1) {
                if (count == most)
                    return -1;
                const int bit = __builtin_ctzll(bits), half = window->is_folded && bit >= 32;
                front[count++] =
                    (Point){window->left + (bit - 32 * half) * 2 + row % 2,
                            ((lane << window->is_folded) + half) * window->depth + row};
            }
    }
    return count;
}

/* Gives the walkers on a square back to the search. */
static inline void take_walkers(const Window *window, Point at, uint32_t moves, Search *search) {
    const Row row = window_row(window, at.y);
    const uint64_t bit = column_of(at) >> window->left / 2 << row.bit;
    for (Heading heading = WEST; heading <= SOUTH; heading++) {
        uint64_t *word = &row.stripe->leaving[heading].lane[row.lane];
        if (*word & bit && grid_is_floor(&search->grid, point_step(at, heading)))
            search_add_sleeper(search, arrival_moved(arrival_at(at, moves), heading));
        *word &= ~bit;
    }
}
