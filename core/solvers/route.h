/* Routes, which the references find from the end backwards. */
#pragma once

#include "core/solver.h"

#include <glib.h>

/* Reverses the Points of `route` from index `first` on. */
static inline void route_reverse(GArray *route, guint first) {
    for (guint low = first, high = route->len; low + 1 < high; low++) {
        const Point kept = g_array_index(route, Point, low);
        g_array_index(route, Point, low) = g_array_index(route, Point, --high);
        g_array_index(route, Point, high) = kept;
    }
}

/* Appends the route to `at`. The low bits of a square's byte say which of `moves` entered it. */
static inline void route_trace_back(const Case *maze, const uint8_t *squares, const Point *moves,
                                    size_t move_count, Point at, GArray *route) {
    const guint first = route->len;
    g_array_append_val(route, at);
    while (!point_equal(at, case_start(maze))) {
        const Point move = moves[squares[grid_index(&maze->grid, at)] % move_count];
        at = (Point){at.x - move.x, at.y - move.y};
        g_array_append_val(route, at);
    }
    route_reverse(route, first);
}

/* A reference's search of one case. It appends to `route`, unless that is NULL. */
typedef Answer RouteSearch(const Case *maze, Arena *scratch, GArray *route);

static inline void route_answer_each(RouteSearch *search, const Case *cases, size_t count,
                                     Answer *answers, Arena *scratch) {
    for (const ArenaMark mark = arena_mark(scratch); count--; arena_rewind(scratch, mark))
        *answers++ = search(cases++, scratch, NULL);
}

static inline void route_find(RouteSearch *search, const Case *maze, GArray *route) {
    Arena scratch = {0};
    search(maze, &scratch, route);
    arena_clear(&scratch);
}
