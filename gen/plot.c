#include "gen/plot.h"

#include <string.h>

RouteKind route_kind(const Problem *problem) {
    if (problem->file)
        return ROUTE_INSIDE;
    if (strcmp(problem->name, "poj3083") == 0)
        return ROUTE_DOORS;
    return strcmp(problem->name, "hdu2364") == 0 ? ROUTE_ESCAPE : ROUTE_INSIDE;
}

void plot_set_ends(Plot *plot, Point start, Point goal) {
    plot->has_ends = true;
    plot->start = start;
    plot->goal = goal;
}

void plot_offer_ends(Plot *plot, Point start, Point goal) {
    if (random_percent(plot->random, 40))
        return;
    if (plot->route != ROUTE_ESCAPE && random_percent(plot->random, 50))
        plot_set_ends(plot, goal, start);
    else
        plot_set_ends(plot, start, goal);
}
