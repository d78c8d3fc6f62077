#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    const int32_t least = random_percent(plot->random, 60) ? 34 : -8;
    const int32_t chance = random_between(plot->random, least, 42);
    texture_noise(&plot->grid, MAX(chance, 0), plot->random);
}

const Family dense_walls_family = {
    .name = "dense-walls",
    .description = "from 35% wall, where the floor starts to fall apart, to solid wall",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
