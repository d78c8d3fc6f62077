/* Picks a method by a sample of the grid. One that turns out slow gives way to the next. */
#include "core/solvers/flood/flood.h"
#include "core/solvers/flood/forks.h"
#include "core/solvers/search/lines.h"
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
        /* One row that is full of corners says little of the others. */
        texture.corners += MIN(__builtin_popcountll((both & one >> 1) | (one & both >> 1)), 8);
    }
    return texture;
}

typedef enum { BRANCHING, WINDING, STRAIGHT } Course;

/* A flood takes as long as the route, so it is slow where a small grid is mostly one corridor. */
static Course course_of(const Grid *grid) {
    enum { MOST_FORKS = 4, LEAST_SQUARES = 640, LEAST_FLOOR = 100, LONG_RUN = 8 };
    if (grid_squares(grid) < LEAST_SQUARES || count_forks(grid, MOST_FORKS) > MOST_FORKS)
        return BRANCHING;
    const ptrdiff_t stride = grid->stride;
    enum { EVERY = 3 };
    int bends = 0, floor = 0;
    for (const uint64_t *word = grid->rows; word < grid_row(grid, grid->height); word += EVERY) {
        bends += __builtin_popcountll(*word & (*word << 1 | *word >> 1) &
                                      (word[-stride] | word[stride]));
        floor += __builtin_popcountll(*word);
    }
    return EVERY * floor < LEAST_FLOOR ? BRANCHING : floor < LONG_RUN * bends ? WINDING : STRAIGHT;
}

static int64_t search_small(const Case *maze, Arena *scratch) {
    const Course course = course_of(&maze->grid);
    return course == STRAIGHT  ? ISA_NAME(jump_manhattan)(maze, ENDLESS_PATIENCE, scratch)
           : course == WINDING ? ISA_NAME(two_move_search)(maze, scratch)
                               : ISA_NAME(flood_moves)(maze);
}

static int64_t search_large(const Case *maze, Arena *scratch) {
    const Grid *grid = &maze->grid;
    const Texture texture = texture_of(grid);
    const int64_t squares = (int64_t)grid_squares(grid), sides = grid->width + grid->height;
    /* A corridor that crosses the grid has a few corners at each end, whatever its length. */
    const int64_t few_corners = texture.floor / 100 + texture.floor * 12 / (sides + 64);
    const bool is_straight = texture.corners <= few_corners;
    const bool is_roomy = texture.rooms > texture.floor * 3 / 10;
    const bool is_open = texture.rooms > texture.squares * 3 / 5;
    /* Jumps begin by transposing the whole grid, while tiles are cut only where they are needed. */
    const bool jumps_come_first = texture.corners <= few_corners / 3 && (!is_open || sides < 1000);

    int64_t moves = GAVE_UP;
    if (is_roomy && !jumps_come_first)
        moves = ISA_NAME(tiles_search)(maze, sides / 4 + squares / (is_open ? 64 : 256), scratch);
    else if (squares >= 1 << 16) /* a near or sealed end is found before the grid is prepared */
        moves = ISA_NAME(tiles_search)(maze, squares / 8192, scratch);
    if (moves == GAVE_UP && is_straight) {
        const ArenaMark mark = arena_mark(scratch);
        moves = ISA_NAME(jump_manhattan)(maze, 10 * sides + squares / 128, scratch);
        arena_rewind(scratch, mark);
    }
    return moves == GAVE_UP ? ISA_NAME(two_move_search)(maze, scratch) : moves;
}

/* On a small grid, a look that fails would cost a tenth of the search; two open rows suggest it
 * will not. */
static bool ends_are_in_sight(const Case *maze) {
    const Grid *grid = &maze->grid;
    const uint64_t *middle = grid_row(grid, grid->height / 2);
    if (flood_fits(grid) &&
        __builtin_popcountll(middle[0] & middle[grid->stride]) < grid->width - 2)
        return false;
    return maze->marker_count == 2 && grid_in_sight(grid, maze->markers[0], maze->markers[1]);
}

int64_t ISA_NAME(choose_search)(const Case *maze, Arena *scratch) {
    const Grid *grid = &maze->grid;
    if (ends_are_in_sight(maze))
        return (int64_t)metric_distance(MANHATTAN, maze->markers[0], maze->markers[1]);
    /* Without vectors, each move of a flood costs a step for every row. */
    const bool is_small = flood_fits(grid) && (LANE_COUNT > 1 || grid->height <= 12);
    return is_small ? search_small(maze, scratch) : search_large(maze, scratch);
}
