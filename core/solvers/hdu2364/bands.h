/*
 * The flood's picture of a grid, for *.isa.c files. A move changes the colour of the checkerboard,
 * so the colours are kept apart, which makes a row half as wide. A band is a vector of even rows
 * and one of the odd rows between them. Rows are numbered so that the start's colour has the even
 * columns of the even rows.
 */
#pragma once

#include "core/case.h"
#include "core/solvers/flood/lanes.h"

enum { BAND_ROWS = 2 * LANE_COUNT };

typedef struct {
    Lanes floor;
    Lanes corridor; /* floor with wall on two opposite sides, and floor on the others */
    Words exits;
} Terrain;

/* What a pass must heed in a band. Each kind includes those before it. */
typedef enum { ONLY_TURNS, CORRIDORS, EXITS } BandKind;

typedef struct {
    Words leaving[2][4];   /* by row parity and heading; of the start's colour only */
    Words fresh[2];        /* the squares that a counted pass added to */
    Terrain terrain[2][2]; /* by row parity and column parity */
    BandKind kind; /* of what is crossed with it, which has terrain[0][1] from the next band */
} Band;

/* Each lane gets the one before it, and the first gets the last of `before`. */
TEMPLATE Lanes rows_above(Lanes before, Lanes rows) {
#if LANE_COUNT == 8
    return LANES_SHUFFLE(before, rows, 7, 8, 9, 10, 11, 12, 13, 14);
#elif LANE_COUNT == 4
    const Lanes middle = LANES_SHUFFLE(before, rows, 2, 3, 4, 5);
    return LANES_SHUFFLE(middle, rows, 1, 4, 3, 6);
#else
    return before | (rows & 0);
#endif
}

/* Each lane gets the one after it, and the last gets the first of `after`. */
TEMPLATE Lanes rows_below(Lanes rows, Lanes after) {
#if LANE_COUNT == 8
    return LANES_SHUFFLE(rows, after, 1, 2, 3, 4, 5, 6, 7, 8);
#elif LANE_COUNT == 4
    const Lanes middle = LANES_SHUFFLE(rows, after, 2, 3, 4, 5);
    return LANES_SHUFFLE(rows, middle, 1, 4, 3, 6);
#else
    return after | (rows & 0);
#endif
}

/* Parts the bits: the even ones go to the low half, and the odd ones to the high. */
TEMPLATE Lanes unzip(Lanes bits) {
    static const uint64_t swapped[] = {0x2222222222222222, 0x0c0c0c0c0c0c0c0c, 0x00f000f000f000f0,
                                       0x0000ff000000ff00, 0x00000000ffff0000};
    UNROLLED
    for (unsigned stage = 0; stage < 5; stage++) {
        const Lanes change = (bits ^ bits >> (1U << stage)) & swapped[stage];
        bits ^= change ^ change << (1U << stage);
    }
    return bits;
}

/* A loop would become a string instruction, which is slow to start. */
TEMPLATE void clear_walkers(Words *leaving) {
    leaving[WEST].all = leaving[NORTH].all = leaving[EAST].all = leaving[SOUTH].all = (Lanes){0};
}

/* Every second row from `y` on, and no walkers. */
TEMPLATE void load_rows(Band *band, int parity, const Grid *grid, int32_t y) {
    const uint64_t low_half = UINT32_MAX, last = (uint64_t)grid->width - 1;
    Words first, second;
    UNROLLED
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const uint64_t *row = grid_row(grid, MIN(y + 2 * lane, grid->height));
        first.lane[lane] = row[0];
        second.lane[lane] = row[1];
    }
    const Lanes left = unzip(first.all), right = grid->width > 64 ? unzip(second.all) : (Lanes){0};
    Terrain *terrain = band->terrain[parity];
    terrain[0].floor = (left & low_half) | right << 32;
    terrain[1].floor = left >> 32 | (right & ~low_half);
    terrain[0].exits.all = terrain[0].floor & (1 | (~last & 1) << last / 2);
    terrain[1].exits.all = terrain[1].floor & (last & 1) << last / 2;
    clear_walkers(band->leaving[parity]);
}

TEMPLATE void make_row_exits(Band *bands, unsigned row) {
    for (int column = 0; column < 2; column++) {
        Terrain *terrain = &bands[row / BAND_ROWS].terrain[row % 2][column];
        const unsigned lane = row % BAND_ROWS / 2;
        terrain->exits.lane[lane] = ((const Words *)&terrain->floor)->lane[lane];
    }
}

TEMPLATE void find_corridors(Band *band) {
    Lanes corridors = {0}, exits = {0};
    UNROLLED
    for (int i = 0; i < 4; i++) {
        const int row = i / 2, column = i % 2;
        const Lanes beside = band->terrain[row][!column].floor;
        const Lanes next = band->terrain[!row][column].floor;
        const Lanes other_side = column ? beside >> 1 : beside << 1;
        const Lanes other_end = row ? rows_below(next, band[1].terrain[0][column].floor)
                                    : rows_above(band[-1].terrain[1][column].floor, next);
        const Lanes uneven = (beside ^ other_side) | (next ^ other_end);
        Terrain *terrain = &band->terrain[row][column];
        terrain->corridor = terrain->floor & (beside ^ next) & ~uneven;
        const Terrain *crossed = row == 0 && column == 1 ? &band[1].terrain[0][1] : terrain;
        corridors |= crossed->corridor;
        exits |= crossed->exits.all;
    }
    band->kind = MAX(EXITS * lanes_any(exits), CORRIDORS * lanes_any(corridors));
}

/*
 * Row y of the grid is row y + colour, and `bands` has one to spare at each end. Returns whether
 * there is any exit.
 */
static inline bool load_bands(Band *bands, int count, const Grid *grid, int colour) {
    bands[-1].terrain[1][0].floor = bands[-1].terrain[1][1].floor = (Lanes){0};
    Terrain *beyond = bands[count].terrain[0];
    beyond[0].floor = beyond[1].floor = beyond[1].corridor = beyond[1].exits.all = (Lanes){0};
    clear_walkers(bands[count].leaving[0]);
    for (int i = 0; i < count; i++) {
        load_rows(&bands[i], 0, grid, i * BAND_ROWS - colour);
        load_rows(&bands[i], 1, grid, i * BAND_ROWS - colour + 1);
    }
    make_row_exits(bands, (unsigned)colour);
    make_row_exits(bands, (unsigned)(grid->height - 1 + colour));
    bool has_exits = lanes_any(bands[0].terrain[0][1].exits.all);
    for (int i = count; i-- > 0;) {
        find_corridors(&bands[i]);
        has_exits |= bands[i].kind == EXITS;
    }
    return has_exits;
}
