/*
 * A stride is dropped if the square before reaches its end sooner, or as soon by a last stride of
 * lower rank: along a row, then diagonal, then along a column. Some route to every square is left,
 * and on open floor only one.
 */
#include "core/solvers/shortest/strides.h"

#include <pthread.h>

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

static void fill(void) {
    for (unsigned open = 0; open < 256; open++) {
        onward.count[open] = (uint8_t)(onward.count[open / 2] + open % 2);
        for (unsigned stride = 0; stride < STRIDES; stride++) {
            const unsigned back = (stride + STRIDES / 2) % STRIDES;
            const unsigned kept =
                open >> back & 1 ? open & ~needless(back, 1, open) & ~needless(back, -1, open) : 0;
            for (unsigned end = 0; end < 2; end++)
                onward.strides[open][2 * stride + end] =
                    (uint8_t)(open + end == ONLY_NORTH_WEST ? ENDS_MEET : kept);
        }
    }
}

const Onward *strides_onward(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill);
    return &onward;
}
