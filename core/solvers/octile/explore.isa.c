#include "core/solvers/octile/atlas.h"
#include "core/solvers/search/ways.h"

/* Diagonals pause on the same columns, so that they share what lies beyond. */
enum { PAUSE_EVERY = 8 };

TEMPLATE void explore_straight(Atlas *atlas, Point from, uint64_t cost, Heading heading) {
    const Scan scan = lines_scan(&atlas->lines, from, heading, STOP_AT_OPENING);
    if (scan.is_blocked)
        return;
    const Point to = point_ahead(from, heading, scan.moves);
    atlas_add_jump(atlas, to, ways_from(&atlas->lines.rows, to, heading), false,
                   cost + (uint64_t)scan.moves * OCTILE.straight);
}

/* To the next square of a diagonal that is not quiet. */
TEMPLATE int32_t moves_past_quiet(const Atlas *atlas, Point from, Heading heading) {
    const Point step = point_step_diagonally((Point){0, 0}, heading);
    const ptrdiff_t pitch = 64 * (ptrdiff_t)atlas->lines.rows.stride;
    const ptrdiff_t onward = step.y * pitch + step.x;
    const uint64_t *quiet = atlas->quiet.rows[heading];
    int32_t moves = 1;
    for (ptrdiff_t bit = from.y * pitch + from.x + onward; quiet[bit >> 6] >> (bit & 63) & 1;
         bit += onward)
        moves++;
    return moves;
}

/* Once it has found something it pauses, since a search may not want the rest. */
TEMPLATE void explore_diagonal(Atlas *atlas, Point at, Heading heading) {
    const Point step = point_step_diagonally((Point){0, 0}, heading);
    const size_t before = atlas->jump_count;
    for (uint64_t cost = 0;
         diagonal_is_open(&atlas->lines.rows, at, point_step_diagonally(at, heading));) {
        const int32_t moves = moves_past_quiet(atlas, at, heading);
        at = (Point){at.x + moves * step.x, at.y + moves * step.y};
        cost += (uint64_t)moves * OCTILE.diagonal;
        if (atlas->jump_count > before && (moves > 1 || at.x % PAUSE_EVERY == 0)) {
            atlas_add_jump(atlas, at, ways_aslant(heading), true, cost);
            return;
        }
        explore_straight(atlas, at, cost, heading);
        explore_straight(atlas, at, cost, heading_turn(heading, 1));
    }
}

void ISA_NAME(atlas_explore)(Atlas *atlas, Point from, unsigned ways) {
    UNROLLED
    for (Heading heading = WEST; heading <= SOUTH; heading++) {
        if (ways & straight_way(heading))
            explore_straight(atlas, from, 0, heading);
        if (ways & diagonal_way(heading))
            explore_diagonal(atlas, from, heading);
    }
}
