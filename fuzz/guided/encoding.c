#include "fuzz/guided/encoding.h"

#include "core/base/files.h"

#include <string.h>

enum { HEAD_NUMBERS = 3, MOST_MARKERS = 64 };

static size_t row_length(int32_t width) {
    return ((size_t)width + 7) / 8;
}

static size_t rows_offset(size_t markers) {
    return 2 * (HEAD_NUMBERS + 2 * markers);
}

size_t encoding_limit(const Recipe *recipe) {
    return rows_offset(MOST_MARKERS) +
           row_length(recipe->size.max_width) * (size_t)recipe->size.max_height;
}

static uint8_t *write_number(uint8_t *at, int32_t number) {
    *at++ = (uint8_t)number;
    *at++ = (uint8_t)(number >> 8);
    return at;
}

size_t encoding_write(const Case *maze, uint8_t *bytes, size_t capacity) {
    const Grid *grid = &maze->grid;
    const uint32_t markers = MIN(maze->marker_count, MOST_MARKERS);
    const size_t row = row_length(grid->width);
    if (rows_offset(markers) + row * (size_t)grid->height > capacity)
        return 0;
    uint8_t *at = write_number(write_number(bytes, grid->width), grid->height);
    at = write_number(at, (int32_t)markers);
    for (uint32_t i = 0; i < markers; i++)
        at = write_number(write_number(at, maze->markers[i].x), maze->markers[i].y);
    for (int32_t y = 0; y < grid->height; y++, at += row)
        memcpy(at, grid_row(grid, y), row);
    return (size_t)(at - bytes);
}

static int32_t read_number(const uint8_t *bytes, size_t length, size_t index) {
    return 2 * index + 1 < length ? bytes[2 * index] | bytes[2 * index + 1] << 8 : 0;
}

void encoding_read(const Recipe *recipe, const uint8_t *bytes, size_t length, Draft *draft,
                   Arena *scratch) {
    const int32_t given_width = read_number(bytes, length, 0);
    const int32_t given_height = read_number(bytes, length, 1);
    const size_t markers = (size_t)read_number(bytes, length, 2) % (MOST_MARKERS + 1);
    const Point size = generate_fit_size(recipe, (Point){given_width, given_height});
    const int32_t width = size.x, height = size.y;
    draft_reset(draft, width, height);

    const size_t kept = row_length(MIN(width, given_width));
    size_t offset = rows_offset(markers);
    for (int32_t y = 0; y < height && offset < length; y++, offset += row_length(given_width)) {
        uint64_t *row = grid_row(&draft->maze.grid, y);
        memcpy(row, bytes + offset, MIN(kept, length - offset));
        row[width / 64] &= (UINT64_C(1) << width % 64) - 1;
    }
    for (size_t i = 0; i < markers; i++) {
        const Point at = {read_number(bytes, length, HEAD_NUMBERS + 2 * i),
                          read_number(bytes, length, HEAD_NUMBERS + 2 * i + 1)};
        const Point inside = {MIN(at.x, width - 1), MIN(at.y, height - 1)};
        if (case_marker_at(&draft->maze, inside) < 0)
            draft_add_marker(draft, inside);
    }
    problem_repair(recipe->problem, recipe->tier, draft, scratch);
}

void encoding_read_file(const Recipe *recipe, const char *path, Batch *batch) {
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    if (!bytes || g_bytes_get_size(bytes) == 0)
        return;
    g_auto(Draft) draft = {0};
    Arena scratch = {0};
    encoding_read(recipe, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &draft, &scratch);
    batch_add_copy(batch, &draft.maze);
    arena_clear(&scratch);
}
