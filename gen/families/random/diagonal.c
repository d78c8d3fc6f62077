#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const int32_t period = random_between(plot->random, 3, 8);
    texture_diagonals(&plot->grid, period, random_between(plot->random, 0, period - 1));
    texture_noise(&plot->grid, random_between(plot->random, 6, 16), plot->random);
}

const Family diagonal_family = {
    .name = "diagonal",
    .description = "diagonal walls with gaps here and there",
    .kind = FAMILY_RANDOM,
    .carve = carve,
    .is_turned = true,
};
