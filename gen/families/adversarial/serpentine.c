#include "gen/carve/winding.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const int32_t breadth =
        random_percent(plot->random, 70) ? 1 : random_between(plot->random, 2, 3);
    const Ends ends = winding_rows(&plot->grid, breadth);
    plot_offer_ends(plot, ends.first, ends.last);
}

const Family serpentine_family = {
    .name = "serpentine",
    .description = "one corridor that runs to and fro",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
