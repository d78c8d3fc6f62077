/*
 * A move always changes the colour of the checkerboard. So one plane of bits holds two floods that
 * never mix: the start's on one colour, and the goals' on the other. They have met when a square is
 * set in two planes running. A flood keeps all that it had two steps before, and needs no record of
 * where it has been.
 *
 * Row y is in lane y / depth of vector y % depth, which makes "above" and "below" the vectors
 * beside it. Where the lanes have room, the rows are also slanted, each one bit further left than
 * the last, and every second plane one more: a step then takes four operations instead of six.
 */
#include "core/solvers/flood/flood.h"
#include "core/solvers/flood/lanes.h"

#include <stdatomic.h>

enum { MAX_DEPTH = FLOOD_MAX_SIDE / LANE_COUNT, STRIDE = 8 /* steps between tests */ };

typedef struct {
    int depth;
    bool is_slanted;
} Shape;

typedef struct {
    Words floor[2][MAX_DEPTH]; /* for even and odd steps */
    Words planes[STRIDE + 1][MAX_DEPTH];
} Flood;

TEMPLATE int slant(Shape shape, int vector) {
    return shape.is_slanted ? vector + 1 : 0;
}

TEMPLATE void load_floor(Flood *flood, const Grid *grid, Shape shape) {
    UNROLLED
    for (int i = 0; i < shape.depth; i++) {
        Words rows;
        UNROLLED
        for (int lane = 0; lane < LANE_COUNT; lane++)
            rows.lane[lane] = *grid_row(grid, MIN(lane * shape.depth + i, grid->height));
        flood->floor[0][i].all = rows.all << slant(shape, i);
        flood->floor[1][i].all = flood->floor[0][i].all << (int)shape.is_slanted;
    }
}

TEMPLATE void step(Lanes *plane, const Words *floor, Shape shape, bool is_to_odd) {
    const int depth = shape.depth, across = shape.is_slanted ? depth : 0;
    const Lanes last = lanes_from_after(plane[0]) << across;
    Lanes above = lanes_from_before(plane[depth - 1]) >> across;
    Lanes upper_pair = above | plane[0];
    UNROLLED
    for (int i = 0; i < depth; i++) {
        const Lanes row = plane[i], below = i + 1 < depth ? plane[i + 1] : last;
        const Lanes lower_pair = row | below;
        const Lanes reached = !shape.is_slanted ? above | below | row << 1 | row >> 1
                              : is_to_odd       ? upper_pair << 2 | lower_pair
                                                : upper_pair | lower_pair >> 2;
        plane[i] = reached & floor[i].all;
        above = row;
        upper_pair = lower_pair;
    }
}

/* The fence keeps the floor and old planes in memory, which leaves the registers to the new one. */
TEMPLATE void keep(Words *kept, const Lanes *plane, Shape shape) {
    UNROLLED
    for (int i = 0; i < shape.depth; i++)
        kept[i].all = plane[i];
    atomic_signal_fence(memory_order_seq_cst);
}

/* Takes STRIDE steps, and keeps every plane on the way. */
TEMPLATE void advance(Flood *flood, Lanes *plane, Shape shape) {
    keep(flood->planes[0], plane, shape);
#pragma GCC unroll 1
    for (int done = 0; done < STRIDE; done += 2) {
        step(plane, flood->floor[1], shape, true);
        keep(flood->planes[done + 1], plane, shape);
        step(plane, flood->floor[0], shape, false);
        keep(flood->planes[done + 2], plane, shape);
    }
}

/* Whether a plane and the next have a square in common. */
TEMPLATE bool have_met(const Flood *flood, Shape shape, int plane) {
    const Words *even = flood->planes[(plane + 1) & ~1], *odd = flood->planes[plane | 1];
    Lanes common = {0};
    UNROLLED
    for (int i = 0; i < shape.depth; i++)
        common |= even[i].all & odd[i].all >> (int)shape.is_slanted;
    return lanes_any(common);
}

TEMPLATE bool has_grown(const Flood *flood, Shape shape) {
    Lanes grown = {0};
    UNROLLED
    for (int i = 0; i < shape.depth; i++)
        grown |= flood->planes[STRIDE][i].all ^ flood->planes[STRIDE - 2][i].all;
    return lanes_any(grown);
}

TEMPLATE void seed(Flood *flood, Shape shape, Point at) {
    const unsigned lane = (unsigned)at.y / (unsigned)shape.depth;
    const int vector = at.y - (int)lane * shape.depth;
    flood->planes[0][vector].lane[lane] |= UINT64_C(1) << (at.x + slant(shape, vector));
}

static inline bool is_on_start_colour(const Case *maze, Point at) {
    return (at.x + at.y + case_start(maze).x + case_start(maze).y) % 2 == 0;
}

/* Goals on the start's own colour set out from their neighbours, a move ahead. */
TEMPLATE void seed_markers(Flood *flood, const Case *maze, Shape shape, bool start_colour) {
    UNROLLED
    for (int i = 0; i < shape.depth; i++)
        flood->planes[0][i].all = (Lanes){0};
    seed(flood, shape, case_start(maze));
    for (uint32_t goal = 1; goal < maze->marker_count; goal++) {
        const Point at = maze->markers[goal];
        if (is_on_start_colour(maze, at) != start_colour)
            continue;
        if (!start_colour) {
            seed(flood, shape, at);
            continue;
        }
        UNROLLED
        for (Heading heading = WEST; heading <= SOUTH; heading++) {
            const Point next = point_step(at, heading);
            seed(flood, shape, grid_is_floor(&maze->grid, next) ? next : case_start(maze));
        }
    }
}

/* The moves to the nearest goal of one colour, or -1. */
TEMPLATE int64_t search(Flood *flood, const Case *maze, Shape shape, bool start_colour) {
    load_floor(flood, &maze->grid, shape);
    seed_markers(flood, maze, shape, start_colour);
    Lanes plane[MAX_DEPTH];
    UNROLLED
    for (int i = 0; i < shape.depth; i++)
        plane[i] = flood->planes[0][i].all;
    int64_t steps = 0;
    for (;; steps += STRIDE) {
        advance(flood, plane, shape);
        if (have_met(flood, shape, STRIDE - 1))
            break;
        if (steps / STRIDE % 4 == 1 && !has_grown(flood, shape))
            return -1;
    }
    int met = 0;
    for (int span = STRIDE / 2; span > 0; span /= 2)
        met += span * !have_met(flood, shape, met + span - 1);
    return 2 * (steps + met) + 1 + start_colour;
}

/* A depth that is known at compile time keeps the plane in registers. */
static __attribute__((noinline)) int64_t search_colour(Flood *flood, const Case *maze,
                                                       bool start_colour) {
    const int depth = (maze->grid.height + LANE_COUNT - 1) / LANE_COUNT;
#define SEARCH_UP_TO(most, slanted)                                                                \
    if ((most) <= MAX_DEPTH && depth <= (most) && (!(slanted) || maze->grid.width + (most) < 63))  \
    return search(flood, maze, (Shape){MIN(most, MAX_DEPTH), slanted}, start_colour)
#if LANE_COUNT > 1
    SEARCH_UP_TO(2, true);
    SEARCH_UP_TO(4, true);
    SEARCH_UP_TO(5, true);
    SEARCH_UP_TO(6, true);
    SEARCH_UP_TO(8, true);
    SEARCH_UP_TO(10, true);
    SEARCH_UP_TO(11, true);
    SEARCH_UP_TO(13, true);
    SEARCH_UP_TO(MAX_DEPTH / 2, false);
    return search(flood, maze, (Shape){MAX_DEPTH, false}, start_colour);
#else
    return search(flood, maze, (Shape){MAX(depth, 1), false}, start_colour);
#endif
}

int64_t ISA_NAME(flood_moves)(const Case *maze) {
    bool has_goal_on[2] = {false, false};
    for (uint32_t goal = 1; goal < maze->marker_count; goal++) {
        if (point_equal(maze->markers[goal], case_start(maze)))
            return 0;
        has_goal_on[is_on_start_colour(maze, maze->markers[goal])] = true;
    }
    Flood flood;
    const uint64_t first = (uint64_t)search_colour(&flood, maze, has_goal_on[true]);
    if (!has_goal_on[true] || !has_goal_on[false])
        return (int64_t)first;
    const uint64_t second = (uint64_t)search_colour(&flood, maze, false);
    return (int64_t)MIN(first, second); /* without a sign, -1 is the greatest */
}
