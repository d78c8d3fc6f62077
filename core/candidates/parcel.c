#include "core/candidates/parcel.h"

#include <string.h>

/* Followed by the markers, and then by the rows unless the grid is the one before. */
typedef struct {
    int32_t width, height; /* 0 for the grid before */
    uint32_t marker_count, divisor;
} Label;

void parcel_pack(const Case *cases, size_t count, GString *bytes) {
    for (const Case *maze = cases; maze < cases + count; maze++) {
        const Grid *grid = &maze->grid;
        const bool is_shared = maze > cases && maze[-1].grid.rows == grid->rows;
        const Label label = {is_shared ? 0 : grid->width, is_shared ? 0 : grid->height,
                             maze->marker_count, maze->origin.divisor};
        g_string_append_len(bytes, (const char *)&label, sizeof label);
        g_string_append_len(bytes, (const char *)maze->markers,
                            (gssize)(maze->marker_count * sizeof(Point)));
        if (!is_shared)
            g_string_append_len(bytes, (const char *)grid->rows, (gssize)grid_row_bytes(grid));
    }
}

void parcel_unpack(const char *bytes, size_t length, Batch *batch) {
    Grid grid = {0};
    for (size_t at = 0; at < length;) {
        const Label *label = (const Label *)(bytes + at);
        const Point *markers = (const Point *)(label + 1);
        at += sizeof *label + label->marker_count * sizeof *markers;
        if (label->width > 0) {
            grid = batch_new_grid(batch, label->width, label->height);
            memcpy(grid.rows, bytes + at, grid_row_bytes(&grid));
            at += grid_row_bytes(&grid);
        }
        batch_add(batch, grid, markers, label->marker_count)->origin.divisor = label->divisor;
    }
}
