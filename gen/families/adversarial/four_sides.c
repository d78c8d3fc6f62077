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
    /* The walker goes along the bottom row into every second square only. */
    const int32_t least = 1 + room.height % 2, choices = (room.width - 1 - least) / 2;
    if (room.height >= 2 && choices > 0) {
        const int32_t x = least + 2 * random_between(plot->random, choices / 2, choices - 1);
        grid_set(&room, (Point){x, room.height - 2}, false);
    }
    /* The rest of the top row is out of reach, and only makes the cases differ. */
    for (Point at = {4, 0}; at.x < room.width; at.x++)
        grid_set(&plot->grid, at, random_percent(plot->random, 50));
}

const Family four_sides_family = {
    .name = "four-sides",
    .description = "a room in which the search enters nearly every square from all four sides",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
    .only_for = "hdu2364",
};
