/* A case is one question about a grid. A Draft owns one and can be edited; a Batch owns many. */
#pragma once

#include "core/base/memory.h"
#include "core/grid.h"

#include <glib.h>

/* What a file said about a case. All zeros when it said nothing. */
typedef struct {
    double cost;      /* the published answer */
    double rounding;  /* how far `cost` may be off, given its digits; above 0 if there is one */
    uint32_t line;    /* where the case starts in its file */
    uint32_t divisor; /* moves on the grid per move of the file's own cells; 0 counts as 1 */
} Origin;

/* A view. Cases that follow each other share a grid when their `grid.rows` are the same. */
typedef struct {
    Grid grid;
    Point *markers; /* on floor: the start, then the goals */
    uint32_t marker_count;
    Origin origin;
} Case;

static inline Point case_start(const Case *maze) {
    return maze->markers[0];
}

/* Which marker is at a square, or -1. */
int32_t case_marker_at(const Case *maze, Point at);

/* A hash of the size, squares and markers that is the same on every machine. */
uint64_t case_hash(const Case *maze, uint64_t seed);

/* All zeros is an empty draft. Memory is reused from one maze to the next. */
typedef struct {
    Case maze;
    Arena memory;
    uint32_t marker_capacity;
} Draft;

/* Starts again with nothing but wall, and no markers. */
void draft_reset(Draft *draft, int32_t width, int32_t height);

/* `maze` must not be the draft's own. */
void draft_copy(Draft *draft, const Case *maze);

/* Adds the next marker, and makes its square floor. */
void draft_add_marker(Draft *draft, Point at);

/* Keeps the top left part, adds wall, and pulls in any marker that would be left outside. */
void draft_resize(Draft *draft, int32_t width, int32_t height);

typedef enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4, SYMMETRY_COUNT = 8 } Symmetry;

/* Applies a set of Symmetry flags, mirrors first. */
void draft_transform(Draft *draft, unsigned symmetry);

void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* All zeros is an empty batch. `cases` moves as the batch grows; grids and markers do not. */
typedef struct {
    Case *cases;
    size_t count, capacity;
    Arena memory;
} Batch;

/* A grid that the batch owns, as from grid_place(): the caller writes every word of its rows. */
Grid batch_new_grid(Batch *batch, int32_t width, int32_t height);

/* Adds a case on a grid that outlives the batch's use. The markers are copied. */
Case *batch_add(Batch *batch, Grid grid, const Point *markers, uint32_t marker_count);

/* Adds a copy of a case, with a grid of its own. */
Case *batch_add_copy(Batch *batch, const Case *maze);

/* Empties the batch and keeps its memory. */
void batch_reset(Batch *batch);

void batch_clear(Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)
