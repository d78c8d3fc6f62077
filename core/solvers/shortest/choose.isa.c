/* Picks a method by a sample of the grid. One that turns out slow gives way to the next. */
#include "core/solvers/flood/direct.h"
#include "core/solvers/flood/flood.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/shortest/methods.h"
#include "core/solvers/shortest/texture.h"

typedef enum { BRANCHING, WINDING, STRAIGHT } Course;

/* Long corridors, two or three squares wide. Four rows in the middle rule most grids out. */
static bool has_lanes(const Grid *grid) {
    enum { LEAST_SQUARES = 36 * 36, SAMPLES = 32 };
    if (grid_squares(grid) < LEAST_SQUARES)
        return false;
    const ptrdiff_t stride = grid->stride;
    const uint64_t *row = grid_row(grid, grid->height / 2 - 2);
    uint64_t corners = 0;
    int rooms = 0;
    UNROLLED
    for (int i = 0; i < 3; i++, row += stride) {
        const uint64_t both = row[0] & row[stride], one = row[0] ^ row[stride];
        rooms += __builtin_popcountll(both & both >> 1);
        corners |= (both & one >> 1) | (one & both >> 1);
    }
    if (2 * rooms < grid->width || rooms > 2 * grid->width || __builtin_popcountll(corners) > 2)
        return false;
    const Texture texture = texture_of(grid, SAMPLES * (uint32_t)stride);
    return !is_open(texture) && is_straight(texture);
}

/* A flood takes as long as the route, so it is slow where a small grid is mostly one corridor. */
static Course course_of(const Grid *grid) {
    enum { LEAST_SQUARES = 640, LEAST_FLOOR = 100, LONG_RUN = 8, EVERY = 3 };
    if (grid_squares(grid) < LEAST_SQUARES)
        return BRANCHING;
    if (branches(grid))
        return has_lanes(grid) ? STRAIGHT : BRANCHING;
    const ptrdiff_t stride = grid->stride;
    int bends = 0, floor = 0;
    for (const uint64_t *word = grid->rows; word < grid_row(grid, grid->height);
         word += EVERY * stride) {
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

/*
 * None if tiles are not worth a try. They are cut only where needed, while the other methods
 * prepare the whole grid: on a large one, a few that settle a near or sealed end may save that.
 */
static Patience patience_with_tiles(Texture texture, const Grid *grid) {
    enum { MIDDLING = 1 << 16, LARGE = 1 << 18, FEW = 32 };
    const int64_t squares = (int64_t)grid_squares(grid);
    if (is_roomy(texture) && !is_very_straight(texture))
        return (Patience){FEW + squares / 1024, 4 * FEW + squares / 48};
    if (!is_straight(texture))
        return (Patience){.at_first =
                              squares < MIDDLING ? 0 : squares / 8192 + FEW * !is_thin(texture)};
    if (squares >= LARGE)
        return (Patience){.at_first = squares / (is_open(texture) ? 2048 : 8192)};
    const bool is_comb = !is_roomy(texture) && branches(grid);
    return (Patience){.at_first = is_comb ? grid->width + grid->height : 0};
}

static int64_t search_large(const Case *maze, Arena *scratch) {
    enum { DEAD_END_PASSES = 4 };
    const Grid *grid = &maze->grid;
    const Texture texture = texture_of(grid, (uint32_t)CLAMP(grid_row_bytes(grid) / 192, 18, 128));
    const Patience patience = patience_with_tiles(texture, grid);
    int64_t moves = patience.at_first ? ISA_NAME(tiles_search)(maze, patience, scratch) : GAVE_UP;
    if (moves == GAVE_UP && is_straight(texture)) {
        const ArenaMark mark = arena_mark(scratch);
        const int64_t steps = 10 * (grid->width + grid->height) + (int64_t)grid_squares(grid) / 128;
        moves = ISA_NAME(jump_manhattan)(maze, steps, scratch);
        arena_rewind(scratch, mark);
    }
    if (moves != GAVE_UP)
        return moves;
    /* Without vectors a pass costs what it saves. */
    const Case pruned = LANE_COUNT > 1 && is_bushy(texture)
                            ? ISA_NAME(without_dead_ends)(maze, DEAD_END_PASSES, scratch)
                            : *maze;
    return ISA_NAME(two_move_search)(&pruned, scratch);
}

static bool needs_no_detour(const Case *maze) {
    const Grid *grid = &maze->grid;
    return maze->marker_count == 2 &&
           (flood_fits(grid) ? seen_to_be_direct(grid, maze->markers[0], maze->markers[1])
                             : grid_in_sight(grid, maze->markers[0], maze->markers[1]));
}

int64_t ISA_NAME(choose_search)(const Case *maze, Arena *scratch) {
    const Grid *grid = &maze->grid;
    if (needs_no_detour(maze))
        return (int64_t)metric_distance(MANHATTAN, maze->markers[0], maze->markers[1]);
    /* Without vectors, each move of a flood costs a step for every row. */
    const bool is_small = flood_fits(grid) && (LANE_COUNT > 1 || grid->height <= 12);
    return is_small ? search_small(maze, scratch) : search_large(maze, scratch);
}
