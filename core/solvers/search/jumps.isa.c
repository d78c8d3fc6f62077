/*
 * Jump point search (Harabor and Grastien). Of equal routes only the one that takes its diagonals
 * first is followed, so a search need stop only where a line passes the corner of a wall.
 */
#include "core/solvers/search/jumps.h"

#include "core/solvers/flood/lanes.h"
#include "core/solvers/search/frontier.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/search/quiet.h"

/* A diagonal that has strayed by this many moves from the best estimate waits for its turn. */
enum { SLACK = 16 };

/* The most that are passed between two looks at the estimate. */
enum { MOST_BENDS = 16, LONGEST_PASS = 64 };

/* What a visit counts as in steps, and finding the quiet squares. */
enum { VISIT_STEPS = 8, SQUARES_PER_STEP = 24 };

/* Counts moves in four directions, but prefers diagonals, without which the pruning is not sound.
 */
#define NEARLY_MANHATTAN ((Metric){1 << 29, (1 << 30) - 1})

/* What is known of the grid is worked out only when it is needed. */
typedef struct {
    Lines lines;
    Frontier frontier;
    Quiet quiet;
    Metric metric;
    int64_t patience;
    int64_t quiet_below; /* the patience at which enough has been spent to pay for `quiet` */
    Arena *scratch;
} Search;

/* The bits of Visit.ways. A diagonal is named for the heading before it, clockwise. */
TEMPLATE unsigned straight_way(Heading heading) {
    return 1U << heading;
}

TEMPLATE unsigned diagonal_way(Heading heading) {
    return 16U << heading;
}

TEMPLATE bool opens_to(const Grid *grid, Point at, Heading heading, Heading side) {
    const Point beside = point_step(at, side);
    return grid_is_floor(grid, beside) >
           grid_is_floor(grid, point_step(beside, heading_turn(heading, 2)));
}

TEMPLATE void push(Search *search, Visit visit) {
    if (!visited_has(&search->frontier.closed, visit.at))
        frontier_push(&search->frontier, search->metric, visit);
}

/* The ways worth taking from a square where a straight line has met an opening. */
TEMPLATE unsigned ways_from(const Grid *grid, Point at, Heading heading) {
    const Heading left = heading_turn(heading, 3), right = heading_turn(heading, 1);
    return straight_way(heading) |
           opens_to(grid, at, heading, left) * (straight_way(left) | diagonal_way(left)) |
           opens_to(grid, at, heading, right) * (straight_way(right) | diagonal_way(heading));
}

/* False if the line ends in a wall. Before a wall, only the ways to the sides are left. */
TEMPLATE bool jump(const Search *search, Visit *visit, Heading heading) {
    const int32_t moves = lines_jump(&search->lines, visit->at, heading, search->frontier.target);
    if (!moves)
        return false;
    const Grid *grid = &search->lines.rows;
    visit->at = point_ahead(visit->at, heading, moves);
    visit->cost += (uint64_t)moves * search->metric.straight;
    const unsigned sides =
        straight_way(heading_turn(heading, 1)) | straight_way(heading_turn(heading, 3));
    visit->ways =
        (uint8_t)(ways_from(grid, visit->at, heading) &
                  (grid_is_floor(grid, point_step(visit->at, heading)) ? UINT8_MAX : sides));
    return true;
}

/* Goes round the bends that leave one way on, without the heap, unless that is a ring. */
static void push_beyond_bends(Search *search, Point at, uint64_t cost, uint8_t first_ways) {
    Visit visit = {at, cost, first_ways};
    for (int bends = 0; bends < MOST_BENDS && !point_equal(visit.at, search->frontier.target);
         bends++) {
        const unsigned ways = visit.ways;
        if (ways & (ways - 1))
            break;
        search->patience--;
        UNROLLED
        for (Heading heading = WEST; heading <= SOUTH; heading++)
            if (ways == straight_way(heading) && !jump(search, &visit, heading))
                return;
    }
    push(search, visit);
}

TEMPLATE void jump_straight(Search *search, Point from, uint64_t cost, Heading heading) {
    Visit visit = {from, cost, 0};
    if (jump(search, &visit, heading))
        push_beyond_bends(search, visit.at, visit.cost, visit.ways);
}

/* Goes on along a diagonal while it is quiet, but not past the target's row or column. */
TEMPLATE void pass_quiet(Search *search, Visit *visit, Heading heading) {
    const Point step = point_step_diagonally((Point){0, 0}, heading),
                target = search->frontier.target;
    const uint32_t across = (uint32_t)((target.x - visit->at.x) * step.x),
                   down = (uint32_t)((target.y - visit->at.y) * step.y);
    const uint32_t most = MIN(MIN(across, down), LONGEST_PASS);
    const ptrdiff_t pitch = 64 * (ptrdiff_t)search->lines.rows.stride;
    const uint64_t *quiet = search->quiet.rows[heading];
    int32_t moves = 0;
    for (ptrdiff_t bit = visit->at.y * pitch + visit->at.x;
         moves < (int32_t)most && quiet[bit >> 6] >> (bit & 63) & 1; bit += step.y * pitch + step.x)
        moves++;
    visit->at = (Point){visit->at.x + moves * step.x, visit->at.y + moves * step.y};
    visit->cost += (uint64_t)moves * search->metric.diagonal;
    search->patience -= moves / 8;
}

TEMPLATE void jump_diagonally(Search *search, Visit visit, Heading heading) {
    const Point target = search->frontier.target;
    const Heading other = heading_turn(heading, 1);
    const uint64_t limit = visit.cost + metric_distance(search->metric, visit.at, target) +
                           SLACK * search->metric.straight;
    for (;; search->patience--) {
        const Point next = point_step_diagonally(visit.at, heading);
        if (!diagonal_is_open(&search->lines.rows, visit.at, next))
            return;
        visit.at = next;
        visit.cost += search->metric.diagonal;
        if (search->quiet.rows[heading])
            pass_quiet(search, &visit, heading);
        const uint64_t rest = metric_distance(search->metric, visit.at, target);
        if (rest == 0 || visit.cost + rest > limit)
            break;
        jump_straight(search, visit.at, visit.cost, heading);
        jump_straight(search, visit.at, visit.cost, other);
    }
    visit.ways = (uint8_t)(straight_way(heading) | straight_way(other) | diagonal_way(heading));
    push(search, visit);
}

static void prepare(Search *search) {
    const Grid grid = search->lines.rows;
    if (!search->lines.columns.rows) {
        search->lines = ISA_NAME(lines_of)(&grid, search->scratch);
        search->frontier = frontier_new(&grid, search->scratch);
    }
    if (search->patience < search->quiet_below && !search->quiet.rows[WEST])
        search->quiet = quiet_of(&grid, search->scratch);
}

static uint64_t least_cost(Search *search, const Case *maze) {
    if (maze->marker_count == 2 && grid_in_sight(&maze->grid, maze->markers[0], maze->markers[1]))
        return metric_distance(search->metric, maze->markers[0], maze->markers[1]);
    if (--search->patience < 0)
        return COST_NONE;
    prepare(search);
    frontier_start(&search->frontier, search->metric, maze);
    for (Visit visit; frontier_next(&search->frontier, search->metric, &visit);) {
        if (point_equal(visit.at, search->frontier.target))
            return visit.cost;
        search->patience -= VISIT_STEPS;
        if (search->patience < 0)
            break;
        UNROLLED
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            if (visit.ways & straight_way(heading))
                jump_straight(search, visit.at, visit.cost, heading);
            if (visit.ways & diagonal_way(heading))
                jump_diagonally(search, visit, heading);
        }
    }
    return COST_NONE;
}

size_t ISA_NAME(jump_octile)(const Case *cases, size_t count, size_t every, int64_t patience,
                             Answer *answers, Arena *scratch) {
    const size_t price = grid_squares(&cases->grid) / SQUARES_PER_STEP;
    Search search = {.lines.rows = cases->grid,
                     .metric = OCTILE,
                     .patience = patience,
                     .quiet_below = patience - (int64_t)(price / every),
                     .scratch = scratch};
    for (size_t i = every / 2; i < count; i += every) {
        answers[i] = metric_answer(OCTILE, least_cost(&search, &cases[i]));
        if (search.patience < 0)
            return i;
    }
    return count;
}

int64_t ISA_NAME(jump_manhattan)(const Case *maze, int64_t patience, Arena *scratch) {
    Search search = {.lines.rows = maze->grid,
                     .metric = NEARLY_MANHATTAN,
                     .patience = patience,
                     .scratch = scratch};
    const uint64_t cost = least_cost(&search, maze), move = NEARLY_MANHATTAN.straight;
    return search.patience < 0 ? GAVE_UP
           : cost == COST_NONE ? -1
                               : (int64_t)((cost + move - 1) / move);
}
