/*
 * A stride is two moves, which keep to one colour of the checkerboard. Each square of colour 0 gets
 * a byte with a bit for each stride that is open from it, clockwise from the one due west.
 */
#pragma once

#include "core/solver.h"

enum { STRIDES = 8 };

/* These bytes never stand for strides, and so are free to mark squares: their dead ends get 0. */
enum { ONLY_WEST = 1, ONLY_NORTH_WEST = 2 };

/*
 * Squares per row. Being odd, it puts one colour on the even numbers, whose halves are indices. As
 * bits, a row is whole bytes and one more, and shares no byte with the next.
 */
static inline int32_t strides_pitch(const Grid *grid) {
    return (grid->width + 13) / 8 * 8 + 1;
}

static inline uint32_t strides_index(const Grid *grid, Point at) {
    return (uint32_t)((at.y * strides_pitch(grid) + at.x) / 2);
}

/* The bytes of walls mean nothing. */
typedef uint8_t *StridesFunction(const Case *maze, Arena *scratch);
ISA_DECLARE(StridesFunction, strides_of);

/* No set of onward strides has them all, since none leads back. */
enum { ENDS_MEET = 0xff };

typedef struct {
    /* Those still worth taking, by 2 * the stride to a square + the end it is from, and by the
     * square's byte. */
    uint8_t strides[2 * STRIDES][256];
    uint8_t count[256]; /* of the bits in a byte */
} Onward;

const Onward *strides_onward(void);

enum { NO_CORRIDOR = INT32_MIN };

/* What depends on the pitch. */
typedef struct {
    /* For each set of strides, and each of them: 16 * its step + 2 * its number. */
    _Alignas(64) int32_t offsets[256][STRIDES];
    /* For a set of two, by how much the step changes on the way through. Else NO_CORRIDOR. */
    int32_t turns[256];
    int32_t of[STRIDES]; /* what a stride adds to an index */
} Steps;

const Steps *strides_steps(const Grid *grid, Arena *scratch);
