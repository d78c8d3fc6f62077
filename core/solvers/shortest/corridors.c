/* A* that stops only where a corridor bends or forks, and passes the rest by scanning bits. */
#include "core/solvers/search/frontier.h"
#include "core/solvers/search/lines.h"
#include "core/solvers/shortest/methods.h"

int64_t corridors_search(const Case *maze, int64_t patience, Arena *scratch) {
    const Lines lines = ISA_PICK(lines_of)(&maze->grid, scratch);
    Frontier frontier = frontier_new(&maze->grid, scratch);
    frontier_start(&frontier, MANHATTAN, maze);
    for (Visit visit; frontier_next(&frontier, MANHATTAN, &visit);) {
        if (point_equal(visit.at, frontier.target))
            return (int64_t)visit.cost;
        if (--patience < 0)
            return GAVE_UP;
#pragma GCC unroll 4
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            if (!(visit.ways >> heading & 1) ||
                !grid_is_floor(&maze->grid, point_step(visit.at, heading)))
                continue;
            const int32_t moves =
                lines_jump(&lines, visit.at, heading, STOP_AT_SIDE, frontier.target);
            const Visit next = {point_ahead(visit.at, heading, moves), visit.cost + (uint64_t)moves,
                                (uint8_t) ~(1 << heading_turn(heading, 2))};
            if (!visited_has(&frontier.closed, next.at))
                frontier_push(&frontier, MANHATTAN, next);
        }
    }
    return -1;
}
