#include "core/solvers/shortest/strides.h"

#include "core/solvers/flood/lanes.h"
#include "core/solvers/search/exchange.h"

/* The squares that lie `offset` after those at `words`. It is no multiple of 64. */
TEMPLATE Lanes squares_at(const uint64_t *words, ptrdiff_t offset) {
    const unsigned shift = offset & 63;
    words += offset >> 6;
    return lanes_load(words) >> shift | lanes_load(words + 1) << (-shift & 63);
}

/* Of two planes, the bits of colour 0, side by side. */
TEMPLATE Lanes pair_up(Lanes first, Lanes second) {
    return (first & lower_halves(1)) | (second & lower_halves(1)) << 1;
}

/* Writes a byte of each of four vectors in turn, which compiles to a few shuffles. */
TEMPLATE void interleave(const Words *parts, uint8_t *restrict bytes) {
    const uint8_t *from = (const uint8_t *)parts;
    for (size_t i = 0; i < sizeof *parts; i++) {
        bytes[4 * i] = from[i];
        bytes[4 * i + 1] = from[i + sizeof *parts];
        bytes[4 * i + 2] = from[i + 2 * sizeof *parts];
        bytes[4 * i + 3] = from[i + 3 * sizeof *parts];
    }
}

/* Writes 32 bytes for each word of a vector. */
TEMPLATE void write_bytes(const uint64_t *words, ptrdiff_t pitch, uint8_t *bytes) {
    const Lanes west = squares_at(words, -1), north = squares_at(words, -pitch);
    const Lanes east = lanes_load(words) >> 1, south = squares_at(words, pitch);
    const Lanes to_west = west & squares_at(words, -2),
                to_north = north & squares_at(words, -2 * pitch);
    const Lanes to_east = east & squares_at(words, 2),
                to_south = south & squares_at(words, 2 * pitch);
    const Lanes north_west = (north | west) & squares_at(words, -pitch - 2) >> 1;
    const Lanes north_east = (north | east) & north >> 1;
    const Lanes south_east = (south | east) & south >> 1;
    const Lanes south_west = (south | west) & squares_at(words, pitch - 2) >> 1;
    const Lanes others = to_north | north_east | to_east | south_east | to_south | south_west |
                         (to_west & north_west);

    Lanes a = pair_up(to_west & others, north_west & others), b = pair_up(to_north, north_east);
    Lanes c = pair_up(to_east, south_east), d = pair_up(to_south, south_west);
    EXCHANGE(a, b, 2);
    EXCHANGE(c, d, 2);
    EXCHANGE(a, c, 4);
    EXCHANGE(b, d, 4);
    interleave((Words[]){{a}, {b}, {c}, {d}}, bytes);
}

/* What a shift to the left pushes out of a word or a vector. */
#define SHIFTED_OUT(bits, shift) ((bits) >> 1 >> (63 - (shift)))

/* Copies a row to `shift` bits after `to`, and keeps the bits before it. */
TEMPLATE void append_row(uint64_t *to, unsigned shift, const uint64_t *row, size_t stride) {
    *to |= row[0] << shift;
    size_t word = 1;
    for (; word + LANE_COUNT <= stride; word += LANE_COUNT) {
        const Lanes moved =
            lanes_load(row + word) << shift | SHIFTED_OUT(lanes_load(row + word - 1), shift);
        memcpy(to + word, &moved, sizeof moved);
    }
    for (; word < stride; word++)
        to[word] = row[word] << shift | SHIFTED_OUT(row[word - 1], shift);
    to[stride] = SHIFTED_OUT(row[stride - 1], shift);
}

/* The rows as one string of bits, with room around it for whole vectors and two more rows. */
static const uint64_t *join_rows(const Grid *grid, size_t words, Arena *scratch) {
    const size_t pitch = (size_t)strides_pitch(grid), margin = pitch / 32 + 2 * LANE_COUNT + 2;
    const size_t stride = (size_t)grid->stride, height = (size_t)grid->height;
    const uint64_t *rows = grid->rows;
    uint64_t *joined = arena_array(scratch, uint64_t, words + 2 * margin) + margin;
    memset(joined - margin, 0, 8 * (words + 2 * margin));
    /* Rows of one word would each wait for the last one to be stored. */
    uint64_t begun = 0;
    for (size_t y = 0, bit = 0; stride == 1 && y < height; y++, bit += pitch) {
        const uint64_t word = begun | rows[y] << bit % 64, rest = SHIFTED_OUT(rows[y], bit % 64);
        joined[bit / 64] = word;
        joined[bit / 64 + 1] = rest;
        const size_t end = bit % 64 + pitch;
        begun = end < 64 ? word : end < 128 ? rest : 0;
    }
    for (size_t y = 0; stride > 1 && y < height; y++)
        append_row(joined + y * pitch / 64, y * pitch % 64, rows + y * stride, stride);
    return joined;
}

uint8_t *ISA_NAME(strides_of)(const Case *maze, Arena *scratch) {
    const ptrdiff_t pitch = strides_pitch(&maze->grid);
    const size_t words = (size_t)(maze->grid.height * pitch + 63) / 64;
    uint8_t *bytes = arena_take(scratch, 32 * (words + LANE_COUNT));
    const uint64_t *joined = join_rows(&maze->grid, words, scratch);
    for (size_t word = 0; word < words; word += LANE_COUNT)
        if (lanes_any(lanes_load(joined + word)))
            write_bytes(joined + word, pitch, bytes + 32 * word);
    return bytes;
}
