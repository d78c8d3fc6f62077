#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const Point corner = plot_corner(plot);
    const bool is_ragged = random_percent(plot->random, 40);
    Point tip = {0, 0};
    texture_line(&plot->grid, tip, (Point){0, corner.y});
    for (int32_t y = 0; y <= corner.y; y += 2) {
        tip =
            (Point){is_ragged ? random_between(plot->random, corner.x / 2, corner.x) : corner.x, y};
        texture_line(&plot->grid, (Point){0, y}, tip);
    }
    if (plot->route != ROUTE_ESCAPE)
        plot_offer_ends(plot, tip, (Point){0, 0});
}

const Family comb_family = {
    .name = "comb",
    .description = "one corridor with a row of long dead ends",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
