#include "gen/carve/texture.h"
#include "gen/family.h"

/* Opens a door in the wall that runs from `first` to `last`, most of the time. */
static void add_door(Plot *plot, Point first, Point last) {
    if (!grid_contains(&plot->grid, first) || random_percent(plot->random, 15))
        return;
    const int32_t x = random_between(plot->random, first.x, last.x);
    grid_set(&plot->grid, (Point){x, random_between(plot->random, first.y, last.y)}, true);
}

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    const int32_t largest = CLAMP(MAX(grid->width, grid->height) / 3, 2, 32);
    const int32_t width = random_between(plot->random, MAX(largest / 3, 2), largest);
    const int32_t height = random_between(plot->random, MAX(largest / 3, 2), largest);
    for (int32_t y = 0; y < grid->height; y += height + 1) {
        for (int32_t x = 0; x < grid->width; x += width + 1) {
            const Point last = {MIN(x + width, grid->width) - 1, MIN(y + height, grid->height) - 1};
            texture_line(grid, (Point){x, y}, last);
            add_door(plot, (Point){last.x + 1, y}, (Point){last.x + 1, last.y});
            add_door(plot, (Point){x, last.y + 1}, (Point){last.x, last.y + 1});
        }
    }
}

const Family rooms_family = {
    .name = "rooms",
    .description = "rooms in rows and columns, most walls having a door",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
