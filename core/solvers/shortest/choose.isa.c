/* Picks a method by a sample of the grid. One that turns out slow gives way to the next. */
#include "core/solvers/flood/flood.h"
#include "core/solvers/flood/lanes.h"
#include "core/solvers/shortest/forced.h"
#include "core/solvers/shortest/methods.h"

/* Counts in the sample. */
typedef struct {
    int64_t squares, floor;
    int64_t rooms;   /* blocks of 2×2 that are all floor */
    int64_t corners; /* those with one wall */
} Texture;

static Texture texture_of(const Grid *grid) {
    const uint64_t words = grid_row_bytes(grid) / sizeof(uint64_t);
    const uint32_t samples = (uint32_t)CLAMP(words / 16, 12, 128);
    Texture texture = {.squares = (int64_t)samples * grid->width / grid->stride};
    for (uint32_t i = 1; i <= samples; i++) {
        /* Multiples of the golden ratio spread evenly, and fall in with no pattern of a maze. */
        const uint64_t *word = grid->rows + ((uint32_t)(i * 0x9e3779b9U) * words >> 32);
        const uint64_t both = word[0] & word[grid->stride], one = word[0] ^ word[grid->stride];
        texture.floor += __builtin_popcountll(word[0]);
        texture.rooms += __builtin_popcountll(both & both >> 1);
        texture.corners += __builtin_popcountll((both & one >> 1) | (one & both >> 1));
    }
    return texture;
}

static int64_t search(const Case *maze, Arena *scratch) {
    const Grid *grid = &maze->grid;
    /* Without vectors, each move of a flood costs a step for every row. */
    if (flood_fits(grid) && (LANE_COUNT > 1 || grid->height <= 12))
        return ISA_NAME(flood_moves)(maze);

    const Texture texture = texture_of(grid);
    const int64_t squares = (int64_t)grid_squares(grid), sides = grid->width + grid->height;
    /* A corridor that crosses the grid has a few corners at each end, whatever its length. */
    const bool is_straight =
        texture.corners <= texture.floor / 100 + texture.floor * 12 / (sides + 64);
    const bool is_roomy = texture.rooms > texture.floor / 4;
    const bool is_open = texture.rooms > texture.squares * 3 / 5;

    int64_t moves = GAVE_UP;
    if (is_open || (is_roomy && !is_straight))
        moves = ISA_NAME(tiles_search)(maze, sides / 4 + squares / (is_open ? 64 : 256), scratch);
    if (moves == GAVE_UP && is_straight) {
        const ArenaMark mark = arena_mark(scratch);
        moves = ISA_NAME(jump_manhattan)(maze, 10 * sides + squares / 128, scratch);
        arena_rewind(scratch, mark);
    }
    return moves == GAVE_UP ? ISA_NAME(two_move_search)(maze, scratch) : moves;
}

/* On a small grid, a corridor at either end is walked in less time than any search needs for it. */
int64_t ISA_NAME(choose_search)(const Case *maze, Arena *scratch) {
    if (maze->grid.stride > 1 || maze->marker_count > 2)
        return search(maze, scratch);
    Point ends[2] = {maze->markers[0], maze->markers[1]};
    int64_t forced = follow_forced(&maze->grid, &ends[0], ends[1]);
    forced += follow_forced(&maze->grid, &ends[1], ends[0]);
    if (point_equal(ends[0], ends[1]))
        return forced;
    const int64_t rest = search(&(Case){maze->grid, ends, .marker_count = 2}, scratch);
    return rest < 0 ? -1 : forced + rest;
}
