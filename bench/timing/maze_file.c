#include "bench/timing/maze_file.h"

#include <errno.h>
#include <stdio.h>

/* Comes before each case's rows and markers. It is part of the worker's protocol. */
typedef struct {
    int32_t width, height; /* 0 for the grid of the case before, and then no rows follow */
    uint32_t marker_count, divisor;
} CaseHeader;

void maze_file_print(const Case *cases, size_t count, GString *bytes) {
    for (const Case *maze = cases; maze < cases + count; maze++) {
        const Grid *grid = &maze->grid;
        const bool is_new = maze == cases || grid->rows != maze[-1].grid.rows;
        const CaseHeader header = {is_new ? grid->width : 0, is_new ? grid->height : 0,
                                   maze->marker_count, maze->origin.divisor};
        g_string_append_len(bytes, (const char *)&header, sizeof header);
        if (is_new)
            g_string_append_len(bytes, (const char *)grid->rows, (gssize)grid_row_bytes(grid));
        g_string_append_len(bytes, (const char *)maze->markers,
                            (gssize)(maze->marker_count * sizeof(Point)));
    }
}

static bool read_grid(FILE *stream, const CaseHeader *header, Batch *batch, Grid *grid) {
    if (header->width == 0 && batch->count > 0)
        return true;
    if (!grid_size_is_allowed(header->width, header->height))
        return false;
    *grid = batch_new_grid(batch, header->width, header->height);
    return fread(grid->rows, grid_row_bytes(grid), 1, stream) == 1;
}

static bool read_markers(FILE *stream, uint32_t count, const Grid *grid, GArray *markers) {
    g_array_set_size(markers, 0);
    for (Point at; markers->len < count; g_array_append_val(markers, at))
        if (fread(&at, sizeof at, 1, stream) != 1 || !grid_contains(grid, at))
            return false;
    return true;
}

/* Piece by piece, so that no copy of the whole file counts towards the peak of memory. */
static bool read_cases(FILE *stream, Batch *batch) {
    g_autoptr(GArray) markers = g_array_new(FALSE, FALSE, sizeof(Point));
    Grid grid = {0};
    CaseHeader header;
    size_t got;
    while ((got = fread(&header, 1, sizeof header, stream)) == sizeof header) {
        if (!read_grid(stream, &header, batch, &grid) ||
            !read_markers(stream, header.marker_count, &grid, markers))
            return false;
        Case *maze = batch_add(batch, grid, (const Point *)markers->data, markers->len);
        maze->origin.divisor = header.divisor;
    }
    return got == 0 && batch->count > 0;
}

bool maze_file_read(const char *path, Batch *batch, GError **error) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        return fail_input(error, "cannot read %s: %s", path, g_strerror(errno));
    const bool is_whole = read_cases(stream, batch);
    fclose(stream);
    return is_whole || fail_input(error, "%s is not a worker's file of mazes", path);
}
