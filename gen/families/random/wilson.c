/*
 * Wilson's algorithm, in which random walks join a tree with their loops erased, run on the walls:
 * they form a tree just when the passages do. Its root is then the whole border, which a walk soon
 * finds, however thin the grid.
 */
#include "gen/carve/lattice.h"
#include "gen/family.h"

#include <string.h>

/* A post stands south-east of each cell. Those of the last row and column are in the border. */
static Lattice new_posts(const Plot *plot) {
    const Lattice posts = lattice_new(plot);
    for (int32_t row = 0; row < posts.rows; row++)
        *lattice_cell(&posts, posts.columns - 1, row) = CELL_TAKEN;
    memset(lattice_cell(&posts, 0, posts.rows - 1), CELL_TAKEN, (size_t)posts.columns);
    return posts;
}

/* Each post keeps the heading by which the walk last left it, and that erases the loops. */
static void build_walls(Lattice posts, Random *random) {
    Random numbers = *random;
    const uint8_t *end = lattice_cell(&posts, 0, posts.rows);
    for (uint8_t *from = posts.cells; from < end; from++) {
        for (uint8_t *post = from; !(*post & CELL_TAKEN);) {
            const Heading heading = random_heading(&numbers);
            *post = (uint8_t)heading;
            post += posts.steps[heading];
        }
        for (uint8_t *post = from; !(*post & CELL_TAKEN);) {
            const Heading heading = *post;
            *post = (uint8_t)(CELL_TAKEN | 1 << heading);
            post += posts.steps[heading];
        }
    }
    *random = numbers;
}

/* Turns posts into cells, in place and so from the end: a passage is where no wall is. */
static void open_the_rest(Lattice lattice) {
    const ptrdiff_t south = lattice.steps[SOUTH];
    for (int32_t row = lattice.rows - 1; row >= 0; row--) {
        uint8_t *const first = lattice_cell(&lattice, 0, row);
        for (uint8_t *post = first + lattice.columns - 1; post >= first; post--) {
            const unsigned east_wall = (*post >> NORTH | post[-south] >> SOUTH) & 1;
            const unsigned south_wall = (*post >> WEST | post[-1] >> EAST) & 1;
            *post = (uint8_t)((east_wall ^ 1) << EAST | (south_wall ^ 1) << SOUTH);
        }
    }
}

static void carve(Plot *plot) {
    const Lattice lattice = new_posts(plot);
    build_walls(lattice, plot->random);
    open_the_rest(lattice);
    lattice_carve(&lattice, plot);
}

const Family wilson_family = {
    .name = "wilson",
    .description = "a perfect maze, drawn evenly from all that there are",
    .kind = FAMILY_RANDOM,
    .carve = carve,
};
