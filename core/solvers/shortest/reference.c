/* Breadth-first search, written to be checked by eye. */
#include "core/solvers/route.h"
#include "core/solvers/solvers.h"

#include <string.h>

/* Per square: the heading that first entered it, and these flags. */
enum { HEADING_BITS = 3, SEEN = 4, GOAL = 8 };

static void trace_back(const Case *maze, const uint8_t *squares, Point at, GArray *route) {
    const guint first = route->len;
    g_array_append_val(route, at);
    while (!point_equal(at, case_start(maze))) {
        const Heading entered = squares[grid_index(&maze->grid, at)] & HEADING_BITS;
        at = point_step(at, heading_turn(entered, 2));
        g_array_append_val(route, at);
    }
    route_reverse(route, first);
}

static int64_t search(const Case *maze, Arena *scratch, GArray *route) {
    const Grid *grid = &maze->grid;
    uint8_t *squares = memset(arena_take(scratch, grid_squares(grid)), 0, grid_squares(grid));
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        squares[grid_index(grid, maze->markers[goal])] = GOAL;

    Point *queue = arena_array(scratch, Point, grid_squares(grid));
    size_t head = 0, tail = 0;
    queue[tail++] = case_start(maze);
    squares[grid_index(grid, case_start(maze))] |= SEEN;

    for (int64_t moves = 0; head < tail; moves++) {
        for (const size_t level_end = tail; head < level_end; head++) {
            const Point at = queue[head];
            if (squares[grid_index(grid, at)] & GOAL) {
                if (route)
                    trace_back(maze, squares, at, route);
                return moves;
            }
            for (Heading heading = WEST; heading <= SOUTH; heading++) {
                const Point next = point_step(at, heading);
                if (grid_is_floor(grid, next) && !(squares[grid_index(grid, next)] & SEEN)) {
                    squares[grid_index(grid, next)] |= (uint8_t)(SEEN | heading);
                    queue[tail++] = next;
                }
            }
        }
    }
    return -1;
}

int64_t shortest_reference_moves(const Case *maze, Arena *scratch, GArray *route) {
    const ArenaMark mark = arena_mark(scratch);
    const int64_t moves = search(maze, scratch, route);
    arena_rewind(scratch, mark);
    return moves;
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    for (size_t i = 0; i < count; i++)
        answers[i] = (Answer){{shortest_reference_moves(&cases[i], scratch, NULL)}};
}

void shortest_trace(const Case *maze, G_GNUC_UNUSED size_t field, GArray *route) {
    Arena scratch = {0};
    search(maze, &scratch, route);
    arena_clear(&scratch);
}

const Solver shortest_reference = {
    .name = "reference",
    .description = "plain breadth-first search",
    .solve = solve,
};
