#include "core/solvers/shortest/strides.h"

#include "core/solvers/flood/lanes.h"
#include "core/solvers/search/exchange.h"

/* The squares 1 or 2 to the west, or to the east, of those at `words`. */
static inline Lanes west_of(const uint64_t *words, unsigned by) {
    return lanes_load(words) << by | lanes_load(words - 1) >> (64 - by);
}

static inline Lanes east_of(const uint64_t *words, unsigned by) {
    return lanes_load(words) >> by | lanes_load(words + 1) << (64 - by);
}

/* Of two planes, the bits of colour 0, side by side. `odd` is 1 where that is the odd columns. */
static inline Lanes pair_up(Lanes first, Lanes second, Lanes odd) {
    return (first >> odd & lower_halves(1)) | (second << (odd ^ 1) & ~lower_halves(1));
}

/* Writes 32 bytes for each word of a vector. */
static inline void write_bytes(const uint64_t *words, ptrdiff_t stride, Lanes odd, uint8_t *bytes) {
    const Lanes west = west_of(words, 1), north = lanes_load(words - stride);
    const Lanes east = east_of(words, 1), south = lanes_load(words + stride);
    const Lanes to_west = west & west_of(words, 2),
                to_north = north & lanes_load(words - 2 * stride);
    const Lanes to_east = east & east_of(words, 2),
                to_south = south & lanes_load(words + 2 * stride);
    const Lanes north_west = (north | west) & west_of(words - stride, 1);
    const Lanes north_east = (north | east) & east_of(words - stride, 1);
    const Lanes south_east = (south | east) & east_of(words + stride, 1);
    const Lanes south_west = (south | west) & west_of(words + stride, 1);
    const Lanes others = to_north | north_east | to_east | south_east | to_south | south_west |
                         (to_west & north_west);

    Lanes a = pair_up(to_west & others, north_west & others, odd),
          b = pair_up(to_north, north_east, odd);
    Lanes c = pair_up(to_east, south_east, odd), d = pair_up(to_south, south_west, odd);
    EXCHANGE(a, b, 2);
    EXCHANGE(c, d, 2);
    EXCHANGE(a, c, 4);
    EXCHANGE(b, d, 4);
    EXCHANGE(a, b, 8);
    EXCHANGE(c, d, 8);
    EXCHANGE(a, c, 16);
    EXCHANGE(b, d, 16);
    EXCHANGE(a, b, 32);
    EXCHANGE(c, d, 32);
    UNROLLED
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const uint64_t in_order[4] = {(Words){a}.lane[lane], (Words){c}.lane[lane],
                                      (Words){b}.lane[lane], (Words){d}.lane[lane]};
        memcpy(bytes + 32 * lane, in_order, sizeof in_order);
    }
}

/* A copy of the rows, with room around them for whole vectors and for looking two rows away. */
static uint64_t *padded_rows(const Grid *grid, Arena *scratch) {
    const size_t margin = 3 * (size_t)grid->stride + LANE_COUNT + 1,
                 words = grid_row_bytes(grid) / 8;
    uint64_t *rows = arena_array(scratch, uint64_t, words + 2 * margin) + margin;
    memset(rows - margin, 0, 8 * margin);
    memset(rows + words, 0, 8 * margin);
    return memcpy(rows, grid->rows, 8 * words);
}

/* The bytes of an odd row and of the next one follow each other, so rows are done in pairs. */
uint8_t *ISA_NAME(strides_of)(const Case *maze, Arena *scratch) {
    const Grid *grid = &maze->grid;
    const ptrdiff_t stride = grid->stride;
    uint8_t *bytes = arena_take(scratch, strides_index(grid, (Point){0, grid->height + 1}) +
                                             32 * LANE_COUNT + 1);
    const uint64_t *rows = padded_rows(grid, scratch);
    uint64_t *odd = arena_array(scratch, uint64_t, 2 * stride + LANE_COUNT);
    for (ptrdiff_t word = 0; word < 2 * stride + LANE_COUNT; word++)
        odd[word] = word < stride;
    for (int32_t y = -1; y < grid->height; y += 2) {
        uint8_t *pair = bytes + strides_index(grid, (Point){1, y});
        for (ptrdiff_t word = 0; word < 2 * stride; word += LANE_COUNT)
            if (lanes_any(lanes_load(rows + y * stride + word)))
                write_bytes(rows + y * stride + word, stride, lanes_load(odd + word),
                            pair + 32 * word);
    }
    return bytes;
}
