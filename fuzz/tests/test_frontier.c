#include "fuzz/worst/frontier.h"
#include "gen/generate.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* The definition, word for word. */
static int64_t plain_frontier(const Case *maze) {
    const Grid *grid = &maze->grid;
    g_autofree bool *seen = g_new0(bool, grid_squares(grid));
    g_autofree Point *queue = g_new(Point, grid_squares(grid));
    int64_t head = 0, tail = 1, widest = 1;
    queue[0] = case_start(maze);
    seen[grid_index(grid, queue[0])] = true;
    while (head < tail) {
        const Point at = queue[head++];
        if (case_marker_at(maze, at) > 0)
            break;
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            const Point next = point_step(at, heading);
            if (!grid_is_floor(grid, next) || seen[grid_index(grid, next)])
                continue;
            seen[grid_index(grid, next)] = true;
            queue[tail++] = next;
            widest = MAX(widest, tail - head);
        }
    }
    return widest;
}

static void the_frontier_is_that_of_a_plain_queue(G_GNUC_UNUSED void **state) {
    g_auto(Draft) draft = {0};
    Arena scratch = {0};
    for (const Problem *const *problem = problems; *problem; problem++) {
        const Recipe recipe = {*problem, TIER_EXTENDED, .size = {1, 130, 1, 40}, .seed = 1};
        for (uint64_t index = 0; index < 500; index++) {
            generate_case(&recipe, index, &draft, &scratch);
            assert_int_equal(frontier_widest(&draft.maze, &scratch), plain_frontier(&draft.maze));
        }
    }
    arena_clear(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_frontier_is_that_of_a_plain_queue)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
