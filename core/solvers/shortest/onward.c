/*
 * A stride is dropped if the square before reaches its end sooner, or as soon by a last stride of
 * lower rank: along a row, then diagonal, then along a column. Some route to every square is left,
 * and on open floor only one.
 */
#include "core/solvers/shortest/strides.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static Onward onward;

/* The strides that are not worth taking on one side, which is 1 or -1, of the way back. */
static unsigned needless(unsigned back, int side, unsigned open) {
    unsigned at[5]; /* by eighths of a turn from the way back */
    for (int turn = 0; turn < 5; turn++)
        at[turn] = 1U << ((int)back + STRIDES + side * turn) % STRIDES;
    const unsigned along_row = 0x11;
    const bool first = open & at[1], second = open & at[2], third = open & at[3];

    unsigned dropped = at[0] | at[1];
    if (first && !(at[2] & along_row))
        dropped |= at[2];
    if (first && second && (at[0] | at[1]) & along_row)
        dropped |= at[3];
    if (first && second && third && at[1] & along_row)
        dropped |= at[4];
    return dropped;
}

static void fill_steps(Steps *steps, int32_t pitch) {
    const int32_t half = pitch / 2;
    const int32_t of[STRIDES] = {-1, -half - 1, -pitch, -half, 1, half + 1, pitch, half};
    memcpy(steps->of, of, sizeof of);
    int32_t halves[2][16][4] = {0}; /* for the strides in each half of a byte */
    for (size_t set = 1; set < 16; set++)
        for (int32_t i = 0, rest = (int32_t)set; rest; i++, rest &= rest - 1)
            for (int32_t side = 0; side < 2; side++) {
                const int32_t stride = 4 * side + __builtin_ctz((unsigned)rest);
                halves[side][set][i] = 16 * of[stride] + 2 * stride;
            }
    for (size_t set = 0; set < 256; set++) {
        memcpy(steps->offsets[set], halves[0][set % 16], sizeof **halves);
        memcpy(steps->offsets[set] + onward.count[set % 16], halves[1][set / 16], sizeof **halves);
        steps->turns[set] = NO_CORRIDOR;
    }
    for (size_t first = 0; first < STRIDES; first++)
        for (size_t second = 0; second < first; second++)
            steps->turns[1 << first | 1 << second] = of[first] + of[second];
}

static void fill(void) {
    for (unsigned open = 0; open < 256; open++) {
        onward.count[open] = (uint8_t)(onward.count[open / 2] + open % 2);
        for (unsigned stride = 0; stride < STRIDES; stride++) {
            const unsigned back = (stride + STRIDES / 2) % STRIDES;
            const unsigned kept =
                open >> back & 1 ? open & ~needless(back, 1, open) & ~needless(back, -1, open) : 0;
            for (unsigned end = 0; end < 2; end++)
                onward.strides[2 * stride + end][open] =
                    (uint8_t)(open + end == ONLY_NORTH_WEST ? ENDS_MEET : kept);
        }
    }
}

const Onward *strides_onward(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill);
    return &onward;
}

const Steps *strides_steps(const Grid *grid, Arena *scratch) {
    /* Those of narrow grids would cost as much as the search, and so are kept. */
    enum { KEPT = 64 };
    static Steps kept[KEPT];
    static atomic_bool is_kept[KEPT];
    static pthread_mutex_t filling = PTHREAD_MUTEX_INITIALIZER;
    const int32_t pitch = strides_pitch(grid), bytes = pitch / 8;
    strides_onward();
    if (bytes >= KEPT) {
        Steps *steps = arena_array(scratch, Steps, 1);
        fill_steps(steps, pitch);
        return steps;
    }
    if (!is_kept[bytes]) {
        pthread_mutex_lock(&filling);
        if (!is_kept[bytes])
            fill_steps(&kept[bytes], pitch);
        is_kept[bytes] = true;
        pthread_mutex_unlock(&filling);
    }
    return &kept[bytes];
}
