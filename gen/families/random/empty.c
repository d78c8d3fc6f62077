#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    texture_open(&plot->grid);
}

const Family empty_family = {
    .name = "empty",
    .description = "nothing but floor",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
