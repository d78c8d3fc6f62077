/* Breadth-first search without branches, on a byte a square. */
#include "core/base/bytes.h"
#include "core/solvers/hdu2364/variants.h"

#include <string.h>

/*
 * The first two are for a move along a row, and twice as much for one along a column. A square is
 * entered once on each axis; but one with no turn has a single way in each way, and stays open.
 */
enum { OPEN = 1, TURNS = 4, EDGE = 16 };

static uint8_t *draw_map(const Grid *grid, Arena *scratch) {
    const size_t width = (size_t)grid->width;
    uint8_t *map = arena_take(scratch, grid_squares(grid) + 64);
    for (int32_t y = 0; y < grid->height; y++) {
        const uint64_t *row = grid_row(grid, y);
        const uint64_t edge = y == 0 || y == grid->height - 1 ? EDGE * EVERY_BYTE : 0;
        uint8_t *squares = map + (size_t)y * width;
        for (ptrdiff_t word = 0; 64 * word < grid->width; word++) {
            uint64_t floor = row[word];
            uint64_t above_or_below = row[word - grid->stride] | row[word + grid->stride];
            uint64_t beside = floor << 1 | row[word - 1] >> 63 | floor >> 1 | row[word + 1] << 63;
            for (size_t x = 64 * (size_t)word; x < MIN(64 * (size_t)word + 64, width); x += 8) {
                const uint64_t bytes =
                    GUINT64_TO_LE(bytes_from_bits((uint8_t)floor) * 3 * OPEN | edge |
                                  bytes_from_bits((uint8_t)above_or_below) * TURNS |
                                  bytes_from_bits((uint8_t)beside) * 2 * TURNS);
                memcpy(squares + x, &bytes, sizeof bytes);
                floor >>= 8;
                above_or_below >>= 8;
                beside >>= 8;
            }
        }
        squares[0] |= EDGE;
        squares[width - 1] |= EDGE;
    }
    return map;
}

typedef struct {
    uint32_t state; /* 4 * square + heading */
    uint32_t moves;
} Entry;

typedef struct {
    Entry *entries;
    size_t head, tail, capacity;
} Queue;

/* Moves what waits to the front, of a larger array if it takes up much of this one. */
static Queue make_room(Queue queue, Arena *scratch) {
    const size_t count = queue.tail - queue.head;
    Queue roomy = {queue.entries, 0, count, queue.capacity};
    if (4 * count > queue.capacity) {
        roomy.capacity *= 2;
        roomy.entries = arena_array(scratch, Entry, roomy.capacity);
    }
    memmove(roomy.entries, queue.entries + queue.head, count * sizeof(Entry));
    return roomy;
}

static inline void try_move(Queue *queue, uint8_t *map, const uint32_t *strides, Entry from,
                            Heading heading) {
    const uint32_t square = from.state / 4 + strides[heading];
    const unsigned byte = map[square], open = (unsigned)OPEN << heading % 2;
    map[square] = (uint8_t)(byte & ~(byte / TURNS & open));
    queue->entries[queue->tail] = (Entry){4 * square + heading, from.moves + 1};
    queue->tail += byte >> heading % 2 & OPEN;
}

uint32_t escape_by_queue(const Case *maze, Arena *scratch) {
    enum { FIRST_CAPACITY = 2048 };
    const uint32_t width = (uint32_t)maze->grid.width;
    const uint32_t strides[4] = {
        [WEST] = UINT32_MAX, [NORTH] = -width, [EAST] = 1, [SOUTH] = width};
    uint8_t *map = draw_map(&maze->grid, scratch);
    Queue queue = {arena_array(scratch, Entry, FIRST_CAPACITY), 0, 0, FIRST_CAPACITY};
    const Entry start = {4 * (uint32_t)grid_index(&maze->grid, case_start(maze)), 0};
    for (Heading heading = WEST; heading <= SOUTH; heading++)
        try_move(&queue, map, strides, start, heading);

    while (queue.head < queue.tail) {
        const Entry entry = queue.entries[queue.head++];
        const unsigned byte = map[entry.state / 4];
        if (byte & EDGE)
            return entry.moves;
        if (queue.tail + 2 > queue.capacity)
            queue = make_room(queue, scratch);
        /* With no turn, the first try is ahead and the second meets a wall. */
        const Heading heading = entry.state % 4;
        const unsigned turns = byte / TURNS >> heading % 2 & 1;
        try_move(&queue, map, strides, entry, heading_turn(heading, turns));
        try_move(&queue, map, strides, entry, heading_turn(heading, 3));
    }
    return NO_ESCAPE;
}
