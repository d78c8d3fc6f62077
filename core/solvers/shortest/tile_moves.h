/* Moves within a tile of 8×8 squares, in which bit 8y + x is a square. For *.isa.c files. */
#pragma once

#include "core/base/lanes.h"
#include "core/grid.h"

#define WEST_COLUMN UINT64_C(0x0101010101010101)

/* Squares that pass the west or east side come in at the other. */
TEMPLATE uint64_t moved(uint64_t squares, Heading heading, int moves) {
    const int bits = heading % 2 ? 8 * moves : moves;
    return heading >= EAST ? squares << bits : squares >> bits;
}

/* The squares at which a move enters a tile. */
TEMPLATE uint64_t entrance(Heading heading) {
    return moved(heading % 2 ? 0xff : WEST_COLUMN, heading % 2 ? SOUTH : EAST,
                 heading < EAST ? 7 : 0);
}

TEMPLATE uint64_t moved_within(uint64_t squares, Heading heading) {
    return moved(squares, heading, 1) & ~entrance(heading);
}

TEMPLATE uint64_t spread_straight(uint64_t squares, uint64_t unseen, Heading heading) {
    uint64_t open = unseen & ~entrance(heading);
    if (heading == EAST) { /* as a carry does */
        const uint64_t passed = open >> 1;
        return squares | ((passed + (squares & passed)) ^ passed);
    }
    UNROLLED
    for (int moves = 1; moves < 8; moves *= 2) {
        squares |= moved(squares, heading, moves) & open;
        open &= moved(open, heading, moves);
    }
    return squares;
}

/* All that two moves, made any number of times, reach from the seeds. */
TEMPLATE uint64_t spread(uint64_t squares, uint64_t unseen, Heading across, Heading down) {
    squares = spread_straight(squares, unseen, down);
    do {
        squares = spread_straight(squares, unseen, across);
        squares = spread_straight(squares, unseen, down);
    } while (moved_within(squares, across) & unseen & ~squares);
    return squares;
}
