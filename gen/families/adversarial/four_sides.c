/*
 * In an open room the walker turns at every move, so it enters each square along one axis only. To
 * leave it needs the other axis, and so one move straight on, which a far pillar allows.
 */
#include "gen/carve/junction.h"
#include "gen/carve/texture.h"
#include "gen/family.h"

static void carve(Plot *plot) {
    if (plot->grid.width < 3 || plot->grid.height < 3) {
        texture_open(&plot->grid);
        return;
    }
    Grid room = junction_carve(plot);
    texture_open(&room);
    if (room.height >= 3) {
        const int32_t last = MAX(room.width - 3, 1);
        const int32_t x = random_between(plot->random, (last + 1) / 2, last);
        grid_set(&room, (Point){x, room.height - 2}, false);
    }
}

const Family four_sides_family = {
    .name = "four-sides",
    .description = "a room in which the search enters nearly every square from all four sides",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
    .only_for = "hdu2364",
};
