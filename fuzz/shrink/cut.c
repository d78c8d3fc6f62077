#include "fuzz/shrink/cut.h"

#include <string.h>

void cut_apply(Cut cut, const Case *maze, Draft *result) {
    const Grid *old = &maze->grid;
    const int32_t side = cut_side(cut, old) - cut.count;
    draft_reset(result, cut.is_columns ? side : old->width, cut.is_columns ? old->height : side);
    Grid *grid = &result->maze.grid;
    for (int32_t y = 0; y < grid->height; y++) {
        if (!cut.is_columns)
            memcpy(grid_row(grid, y), grid_row(old, y < cut.first ? y : y + cut.count),
                   (size_t)grid->stride * sizeof *grid->rows);
        for (int32_t x = 0; cut.is_columns && x < side; x++)
            grid_set(grid, (Point){x, y},
                     grid_is_floor(old, (Point){x < cut.first ? x : x + cut.count, y}));
    }
    for (uint32_t i = 0; i < maze->marker_count; i++) {
        Point at = maze->markers[i];
        int32_t *line = cut.is_columns ? &at.x : &at.y;
        if (*line >= cut.first)
            *line = MIN(MAX(*line - cut.count, cut.first), side - 1);
        draft_add_marker(result, at);
    }
}
