/* The walker is turned away from the exit, down the longest path to a ring, and all the way back.
 */
#include "gen/carve/junction.h"
#include "gen/carve/texture.h"
#include "gen/carve/winding.h"
#include "gen/family.h"

enum { RING_ROWS = 4 };

/* A ring that is entered in the middle of a side leads out again by the same way. */
static void hang_ring(Grid *grid, Point from) {
    const Point centre = {from.x, from.y + 3};
    texture_line(grid, from, centre);
    texture_line(grid, (Point){centre.x - 1, centre.y - 1}, (Point){centre.x + 1, centre.y + 1});
    grid_set(grid, centre, false);
}

/* Cuts the staircase off at its last turn on the bottom row that has room for a ring. */
static Point cut_staircase(Grid *stairs) {
    int32_t sum = 2;
    while (sum + 6 < stairs->width + stairs->height - 3)
        sum += 6;
    const Point gate = diagonal_low_end(stairs, sum);
    grid_set(stairs, point_step(gate, EAST), false);
    return gate;
}

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    if (grid->width < 3 || grid->height < 1 + RING_ROWS) {
        const Ends ends = winding_rows(grid, 1);
        plot_offer_ends(plot, ends.last, ends.first);
        return;
    }
    Grid stairs = junction_carve(plot);
    stairs.height -= RING_ROWS;
    Point end = {1, stairs.height - 1};
    if (stairs.width >= 9 && stairs.height >= WINDING_LEAST_SIDE) {
        winding_diagonals(&stairs, 3, 2, plot->random);
        end = cut_staircase(&stairs);
    } else {
        texture_line(&stairs, (Point){1, 0}, end);
    }
    hang_ring(grid, (Point){end.x, end.y + 2});
}

const Family forced_detour_family = {
    .name = "forced-detour",
    .description = "the longest path, walked there and back",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
    .only_for = "hdu2364",
};
