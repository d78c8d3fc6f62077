#include "core/solvers/flood/flood.h"

int64_t ISA_NAME(flood_moves)(const Case *maze) {
    uint64_t reached[FLOOD_MAX_SIDE + 1] = {0};
    reached[case_start(maze).y] = UINT64_C(1) << case_start(maze).x;
    for (int64_t moves = 0;; moves++) {
        for (uint32_t goal = 1; goal < maze->marker_count; goal++)
            if (reached[maze->markers[goal].y] >> maze->markers[goal].x & 1)
                return moves;
        uint64_t above = 0, grown = 0;
        for (int32_t y = 0; y < maze->grid.height; y++) {
            const uint64_t row = reached[y];
            reached[y] |=
                (above | reached[y + 1] | row << 1 | row >> 1) & *grid_row(&maze->grid, y);
            grown |= reached[y] ^ row;
            above = row;
        }
        if (!grown)
            return -1;
    }
}
