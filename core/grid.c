#include "core/grid.h"

#include <glib.h>

void grid_fill(Grid *grid, Point first, Point last, bool floor) {
    first = (Point){MAX(first.x, 0), MAX(first.y, 0)};
    last = (Point){MIN(last.x, grid->width - 1), MIN(last.y, grid->height - 1)};
    if (first.x > last.x)
        return;
    for (int32_t y = first.y; y <= last.y; y++) {
        uint64_t *row = grid_row(grid, y);
        for (int32_t word = first.x / 64; word <= last.x / 64; word++) {
            const uint64_t mask = UINT64_MAX << MAX(first.x - word * 64, 0) &
                                  UINT64_MAX >> MAX(word * 64 + 63 - last.x, 0);
            row[word] = floor ? row[word] | mask : row[word] & ~mask;
        }
    }
}

Grid grid_place(void *memory, int32_t width, int32_t height) {
    const int32_t stride = width / 64 + 1;
    const Grid grid = {(uint64_t *)memory + stride + 1, width, height, stride};
    uint64_t *before = memory, *after = grid_row(&grid, height);
    for (int32_t word = 0; word <= stride; word++)
        before[word] = after[word] = 0;
    return grid;
}
