/* Routes, which the references find from the end backwards. */
#pragma once

#include "core/grid.h"

#include <glib.h>

/* Reverses the Points of `route` from index `first` on. */
static inline void route_reverse(GArray *route, guint first) {
    for (guint low = first, high = route->len; low + 1 < high; low++) {
        const Point kept = g_array_index(route, Point, low);
        g_array_index(route, Point, low) = g_array_index(route, Point, --high);
        g_array_index(route, Point, high) = kept;
    }
}
