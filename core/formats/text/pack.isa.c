/* Turns rows of letters into rows of bits, and checks the letters on the way. */
#include "core/base/bytes.h"
#include "core/formats/text/parser.h"

#include <string.h>

#if ISA_VECTOR_BYTES > 8
#include <immintrin.h>
#endif

/* A bit for each of the next ISA_VECTOR_BYTES characters that is `letter`. */
static inline uint64_t match(const char *text, char letter) {
#if ISA_VECTOR_BYTES == 64 && defined __AVX512BW__
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(letter));
#elif ISA_VECTOR_BYTES > 8
    uint64_t bits = 0;
    for (int at = 0; at < ISA_VECTOR_BYTES; at += 32) {
        const __m256i letters = _mm256_loadu_si256((const void *)(text + at));
        const __m256i same = _mm256_cmpeq_epi8(letters, _mm256_set1_epi8(letter));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(same) << at;
    }
    return bits;
#else
    const uint64_t low_bits = 0x7f * EVERY_BYTE;
    uint64_t letters;
    memcpy(&letters, text, sizeof letters);
    const uint64_t differences = GUINT64_FROM_LE(letters) ^ (uint8_t)letter * EVERY_BYTE;
    const uint64_t same = ~(((differences & low_bits) + low_bits) | differences | low_bits);
    return same * UINT64_C(0x0002040810204081) >> 56;
#endif
}

static __attribute__((noinline)) bool take_markers(TextPiece *piece, const char *text,
                                                   uint64_t squares, Point first) {
    for (; squares; squares &= squares - 1) {
        const int32_t x = __builtin_ctzll(squares);
        if (!piece_take_marker(piece, text[x], (Point){first.x + x, first.y}))
            return false;
    }
    return true;
}

/* Packs the `count` squares from `first`: 1 to 64 of them. */
static inline __attribute__((always_inline)) bool pack_word(TextPiece *piece, Layout layout,
                                                            const char *text, int count,
                                                            Point first, uint64_t *word) {
    uint64_t walls = 0, floors = 0;
#pragma GCC unroll 8
    for (int at = 0; at < 64; at += ISA_VECTOR_BYTES) {
        walls |= match(text + at, layout.wall) << at;
        floors |= match(text + at, layout.floor) << at;
        if (at + ISA_VECTOR_BYTES >= count)
            break;
    }
    *word = ~walls & UINT64_MAX >> (64 - count);
    const uint64_t others = *word & ~floors;
    return G_LIKELY(!others) || take_markers(piece, text, others, first);
}

static inline __attribute__((always_inline)) int32_t pack_rows(TextPiece *piece, const char *text,
                                                               Ending ending, const Grid *grid,
                                                               int32_t y, int32_t end,
                                                               int32_t whole_words) {
    const Layout layout = piece->stream->source.problem->layout;
    const int32_t width = grid->width, rest = width % 64;
    for (uint64_t *word = grid_row(grid, y); y < end; y++, text += (size_t)width + ending.length) {
        uint64_t after;
        memcpy(&after, text + width, sizeof after);
        if ((after & ending.mask) != ending.bytes)
            return y;
        Point at = {0, y};
        for (; at.x < 64 * whole_words; at.x += 64)
            if (!pack_word(piece, layout, text + at.x, 64, at, word++))
                return y;
        if (!rest)
            *word++ = 0;
        else if (!pack_word(piece, layout, text + at.x, rest, at, word++))
            return y;
    }
    return y;
}

int32_t ISA_NAME(text_pack_rows)(TextPiece *piece, const char *text, Ending ending,
                                 const Grid *grid, int32_t y, int32_t end) {
    /* Short rows are done sooner than a loop over their words is set up. */
    switch (grid->width / 64) {
    case 0:
        return pack_rows(piece, text, ending, grid, y, end, 0);
    case 1:
        return pack_rows(piece, text, ending, grid, y, end, 1);
    default:
        return pack_rows(piece, text, ending, grid, y, end, grid->width / 64);
    }
}
