#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    texture_noise(&plot->grid, random_between(plot->random, 42, 61), plot->random);
}

const Family random_walls_family = {
    .name = "random-walls",
    .description = "each square is wall by chance, from 5% to 35%",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
