#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    Point at = {0, 0};
    int32_t lengths[2] = {plot->grid.width - 1, plot->grid.height - 1};
    grid_set(&plot->grid, at, true);
    for (unsigned leg = 0; lengths[leg % 2] > 0 || leg == 0; leg++) {
        const int32_t length = lengths[leg % 2];
        const Point unit = point_step((Point){0, 0}, heading_turn(EAST, leg));
        const Point end = {at.x + unit.x * length, at.y + unit.y * length};
        texture_line(&plot->grid, at, end);
        at = end;
        if (leg > 0 && length == 1) /* the next leg would touch the one before */
            break;
        if (leg > 0)
            lengths[leg % 2] -= 2;
    }
    plot_offer_ends(plot, at, (Point){0, 0});
}

const Family spiral_family = {
    .name = "spiral",
    .description = "one corridor that coils in to the centre",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
