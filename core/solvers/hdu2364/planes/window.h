/*
 * The flood's picture of a grid, for *.isa.c files. A move changes the colour of the checkerboard,
 * so the colours are kept apart, which makes a row half as wide. The rows are cut into blocks, one
 * for each lane. A stripe has the same row of every block, which makes "above" and "below" the
 * stripes beside it. A folded window has only 64 columns, and so room for two blocks in a lane.
 */
#pragma once

#include "core/base/lanes.h"
#include "core/solvers/hdu2364/arrival.h"

enum { FOLDED_WIDTH = 64 };

/* Walkers are stored on the squares whose row and column add up to an even number. */
typedef enum { STORED, PASSED } Colour;

typedef struct {
    Lanes floor;
    Lanes corridor; /* floor with wall on two opposite sides, and floor on the others */
} Terrain;

typedef struct {
    Words leaving[4];   /* by heading. Outside corridors the opposite is set too, even to a wall */
    Terrain terrain[2]; /* by colour */
} Stripe;

typedef struct {
    Stripe *stripes;     /* with one to spare at each end, for the floor of the blocks beside */
    bool *has_corridors; /* for each even stripe: in it or the two after it, going round */
    int depth;           /* the rows of a block; even */
    int left;            /* the first column; a multiple of 8 */
    bool is_folded;
} Window;

/* Where a row is, and its first bit. */
typedef struct {
    Stripe *stripe;
    unsigned lane, bit;
} Row;

TEMPLATE Row window_row(const Window *window, int32_t y) {
    const unsigned block = (unsigned)y / (unsigned)window->depth;
    return (Row){window->stripes + (unsigned)y % (unsigned)window->depth,
                 block >> window->is_folded, (block & window->is_folded) * 32};
}

/* Each block gets the row of the one before it, and the first gets wall. */
TEMPLATE Lanes from_block_before(Lanes rows, bool is_folded) {
#if LANE_COUNT == 4
    const __m256i all = (__m256i)rows, half = _mm256_permute2x128_si256(all, all, 0x08);
    return (Lanes)(is_folded ? _mm256_alignr_epi8(all, half, 12)
                             : _mm256_alignr_epi8(all, half, 8));
#elif LANE_COUNT == 8
    const Lanes before = LANES_SHUFFLE(rows, (Lanes){0}, 8, 0, 1, 2, 3, 4, 5, 6);
    return is_folded ? rows << 32 | before >> 32 : before;
#else
    return is_folded ? rows << 32 : 0;
#endif
}

TEMPLATE Lanes from_block_after(Lanes rows, bool is_folded) {
#if LANE_COUNT == 4
    const __m256i all = (__m256i)rows, half = _mm256_permute2x128_si256(all, all, 0x81);
    return (Lanes)(is_folded ? _mm256_alignr_epi8(half, all, 4) : _mm256_alignr_epi8(half, all, 8));
#elif LANE_COUNT == 8
    const Lanes after = LANES_SHUFFLE(rows, (Lanes){0}, 1, 2, 3, 4, 5, 6, 7, 8);
    return is_folded ? rows >> 32 | after << 32 : after;
#else
    return is_folded ? rows >> 32 : 0;
#endif
}

/* A loop would become a string instruction, which is slow to start. */
TEMPLATE void clear_walkers(Stripe *stripe) {
    Words *leaving = stripe->leaving;
    leaving[WEST].all = leaving[NORTH].all = leaving[EAST].all = leaving[SOUTH].all = (Lanes){0};
}

/* 64 squares from `first` on, and from every so many rows below it. */
TEMPLATE Lanes gather(const Grid *grid, Point first, int rows_apart) {
    const ptrdiff_t pitch = (ptrdiff_t)sizeof(uint64_t) * grid->stride, end = grid->height * pitch;
    const char *top = (const char *)grid->rows + (unsigned)first.x / 8;
    Words rows;
    UNROLLED
    for (int lane = 0; lane < LANE_COUNT; lane++)
        rows.lane[lane] = squares_at(top + MIN(first.y * pitch + lane * (rows_apart * pitch), end));
    return rows.all;
}

/*
 * Of the 128 bits in a lane of `first` and `second`, puts the even ones in the first. It does two
 * pairs at once, as each stage waits for the last.
 */
TEMPLATE void unzip(Lanes first[2], Lanes second[2]) {
    uint64_t low = UINT32_MAX;
    UNROLLED
    for (int span = 32; span > 0; span /= 2, low ^= low << span) {
        UNROLLED
        for (int i = 0; i < 2; i++) {
            const Lanes change = (first[i] >> span ^ second[i]) & low;
            first[i] ^= change << span;
            second[i] ^= change;
        }
    }
}

TEMPLATE void load_floor(Window window, Grid grid) {
    const int apart = window.depth << window.is_folded;
    const Point half = window.is_folded ? (Point){window.left, window.depth} : (Point){64, 0};
    for (int row = 0; row < window.depth; row += 2) {
        Lanes even[2], odd[2];
        UNROLLED
        for (int i = 0; i < 2; i++) {
            even[i] = gather(&grid, (Point){window.left, row + i}, apart);
            odd[i] = gather(&grid, (Point){half.x, half.y + row + i}, apart);
        }
        unzip(even, odd);
        UNROLLED
        for (int i = 0; i < 2; i++) {
            Stripe *stripe = &window.stripes[row + i];
            stripe->terrain[i].floor = even[i];
            stripe->terrain[!i].floor = odd[i];
            clear_walkers(stripe);
        }
    }
    Stripe *first = window.stripes, *last = first + window.depth - 1;
    UNROLLED
    for (Colour colour = STORED; colour <= PASSED; colour++) {
        first[-1].terrain[colour].floor =
            from_block_before(last->terrain[colour].floor, window.is_folded);
        last[1].terrain[colour].floor =
            from_block_after(first->terrain[colour].floor, window.is_folded);
    }
}

/* Returns those of both colours. On the window's border they may be wrong. */
TEMPLATE Lanes find_corridors(Stripe *stripe, unsigned parity) {
    UNROLLED
    for (Colour colour = STORED; colour <= PASSED; colour++) {
        const Lanes beside = stripe->terrain[!colour].floor;
        const Lanes other_side = colour != parity ? beside >> 1 : beside << 1;
        const Lanes above = stripe[-1].terrain[!colour].floor;
        const Lanes uneven = (beside ^ other_side) | (above ^ stripe[1].terrain[!colour].floor);
        Terrain *terrain = &stripe->terrain[colour];
        terrain->corridor = terrain->floor & (beside ^ above) & ~uneven;
    }
    return stripe->terrain[STORED].corridor | stripe->terrain[PASSED].corridor;
}

/* It has no walkers. One that is not folded has all columns. */
static inline Window load_window(const Grid *grid, int left, bool is_folded, Arena *scratch) {
    const int depth = (grid->height + 4 * LANE_COUNT - 1) / (4 * LANE_COUNT) * (is_folded ? 2 : 4);
    const Window window = {arena_array(scratch, Stripe, depth + 2) + 1,
                           arena_array(scratch, bool, depth / 2), depth, left, is_folded};
    load_floor(window, *grid);
    Lanes after = find_corridors(window.stripes, 0);
    for (int row = depth - 2; row >= 0; row -= 2) {
        const Lanes even = find_corridors(&window.stripes[row], 0);
        const Lanes odd = find_corridors(&window.stripes[row + 1], 1);
        window.has_corridors[row / 2] = lanes_any(even | odd | after);
        after = even;
    }
    return window;
}
