#include "core/case.h"

#include "core/solvers/search/exchange.h"
#include "core/solvers/search/lines.h"

#include <string.h>
#include <xxhash.h>

int32_t case_marker_at(const Case *maze, Point at) {
    for (uint32_t i = 0; i < maze->marker_count; i++)
        if (point_equal(maze->markers[i], at))
            return (int32_t)i;
    return -1;
}

uint64_t case_hash(const Case *maze, uint64_t seed) {
    const Grid *grid = &maze->grid;
    const uint64_t squares =
        XXH3_64bits_withSeed(grid->rows, grid_row_bytes(grid), seed + (uint64_t)grid->width);
    return XXH3_64bits_withSeed(maze->markers, maze->marker_count * sizeof(Point), squares);
}

void draft_reset(Draft *draft, int32_t width, int32_t height) {
    arena_reset(&draft->memory);
    void *memory = arena_take(&draft->memory, grid_bytes(width, height));
    draft->maze = (Case){.grid = grid_place(memory, width, height)};
    draft->marker_capacity = 0;
    memset(draft->maze.grid.rows, 0, grid_row_bytes(&draft->maze.grid));
}

void draft_copy(Draft *draft, const Case *maze) {
    draft_reset(draft, maze->grid.width, maze->grid.height);
    memcpy(draft->maze.grid.rows, maze->grid.rows, grid_row_bytes(&maze->grid));
    draft->maze.origin = maze->origin;
    for (uint32_t i = 0; i < maze->marker_count; i++)
        draft_add_marker(draft, maze->markers[i]);
}

void draft_add_marker(Draft *draft, Point at) {
    Case *maze = &draft->maze;
    if (maze->marker_count == draft->marker_capacity) {
        draft->marker_capacity = MAX(2 * draft->marker_capacity, 8);
        Point *markers = arena_array(&draft->memory, Point, draft->marker_capacity);
        for (uint32_t i = 0; i < maze->marker_count; i++)
            markers[i] = maze->markers[i];
        maze->markers = markers;
    }
    maze->markers[maze->marker_count++] = at;
    grid_set(&maze->grid, at, true);
}

void draft_resize(Draft *draft, int32_t width, int32_t height) {
    const Case *old = &draft->maze;
    if (width == old->grid.width && height == old->grid.height)
        return;
    Draft resized = {0};
    draft_reset(&resized, width, height);
    Grid *grid = &resized.maze.grid;
    for (int32_t y = 0; y < MIN(height, old->grid.height); y++) {
        uint64_t *row = grid_row(grid, y);
        memcpy(row, grid_row(&old->grid, y),
               (size_t)MIN(grid->stride, old->grid.stride) * sizeof *row);
        row[width / 64] &= ~(UINT64_MAX << width % 64);
    }
    for (uint32_t i = 0; i < old->marker_count; i++) {
        const Point at = old->markers[i];
        draft_add_marker(&resized, (Point){MIN(at.x, width - 1), MIN(at.y, height - 1)});
    }
    draft_clear(draft);
    *draft = resized;
}

static Point transform_point(const Grid *grid, Point at, unsigned symmetry) {
    const int32_t x = symmetry & MIRROR_X ? grid->width - 1 - at.x : at.x;
    const int32_t y = symmetry & MIRROR_Y ? grid->height - 1 - at.y : at.y;
    return symmetry & TRANSPOSE ? (Point){y, x} : (Point){x, y};
}

static uint64_t reversed(uint64_t bits) {
#pragma GCC unroll 3
    for (unsigned width = 1; width < 8; width *= 2)
        bits = (bits >> width & lower_halves(width)) | (bits & lower_halves(width)) << width;
    return GUINT64_SWAP_LE_BE(bits);
}

/* Turning the words round leaves the spare bits, of which there is at least one, at the start. */
static void mirror_row(const Grid *grid, const uint64_t *old, uint64_t *row) {
    const int32_t used = grid->width % 64;
    uint64_t lower = reversed(old[grid->stride - 1]);
    for (int32_t word = 0; word < grid->stride; word++) {
        const uint64_t upper = word + 1 < grid->stride ? reversed(old[grid->stride - 2 - word]) : 0;
        row[word] = lower >> 1 >> (63 - used) | upper << used;
        lower = upper;
    }
}

void draft_transform(Draft *draft, unsigned symmetry) {
    if (!symmetry)
        return;
    Case *maze = &draft->maze;
    const Grid old = maze->grid;
    if (symmetry & TRANSPOSE && old.width != old.height)
        maze->grid = grid_place(arena_take(&draft->memory, grid_bytes(old.height, old.width)),
                                old.height, old.width);
    const ArenaMark mark = arena_mark(&draft->memory);
    Grid turned = grid_place(arena_take(&draft->memory, grid_bytes(old.width, old.height)),
                             old.width, old.height);
    for (int32_t y = 0; y < old.height; y++) {
        const uint64_t *row = grid_row(&old, symmetry & MIRROR_Y ? old.height - 1 - y : y);
        if (symmetry & MIRROR_X)
            mirror_row(&old, row, grid_row(&turned, y));
        else
            memcpy(grid_row(&turned, y), row, (size_t)old.stride * sizeof *row);
    }
    if (symmetry & TRANSPOSE)
        turned = ISA_PICK(lines_of)(&turned, &draft->memory).columns;
    memcpy(maze->grid.rows, turned.rows, grid_row_bytes(&turned));
    arena_rewind(&draft->memory, mark);
    for (uint32_t i = 0; i < maze->marker_count; i++)
        maze->markers[i] = transform_point(&old, maze->markers[i], symmetry);
}

void draft_clear(Draft *draft) {
    arena_clear(&draft->memory);
    *draft = (Draft){0};
}

Grid batch_new_grid(Batch *batch, int32_t width, int32_t height) {
    return grid_place(arena_take(&batch->memory, grid_bytes(width, height)), width, height);
}

Case *batch_add(Batch *batch, Grid grid, const Point *markers, uint32_t marker_count) {
    if (batch->count == batch->capacity) {
        batch->capacity = MAX(2 * batch->capacity, 16);
        batch->cases = g_renew(Case, batch->cases, batch->capacity);
    }
    Case *added = &batch->cases[batch->count++];
    *added = (Case){.grid = grid,
                    .markers = arena_array(&batch->memory, Point, marker_count),
                    .marker_count = marker_count};
    for (uint32_t i = 0; i < marker_count; i++)
        added->markers[i] = markers[i];
    return added;
}

Case *batch_add_copy(Batch *batch, const Case *maze) {
    const Case source = *maze; /* which may be among the batch's own, and move */
    const Grid grid = batch_new_grid(batch, source.grid.width, source.grid.height);
    memcpy(grid.rows, source.grid.rows, grid_row_bytes(&grid));
    Case *added = batch_add(batch, grid, source.markers, source.marker_count);
    added->origin = source.origin;
    return added;
}

void batch_reset(Batch *batch) {
    batch->count = 0;
    arena_reset(&batch->memory);
}

void batch_clear(Batch *batch) {
    g_free(batch->cases);
    arena_clear(&batch->memory);
    *batch = (Batch){0};
}
