/* An H-tree of walled corridors lets a search out at all of its tips at the same moment. */
#include "gen/carve/texture.h"
#include "gen/family.h"

enum { MOST_LEVELS = 32 };

typedef struct {
    Grid *grid;
    Point arms[MOST_LEVELS]; /* from a fork to one of the next two; the other lies opposite */
    int32_t levels;
} Tree;

/* Halves the longer side until the parts are too small to be worth a tip of their own. */
static Tree plan(Plot *plot) {
    Tree tree = {.grid = &plot->grid};
    const int32_t least = random_between(plot->random, 8, 10);
    Point span = {plot->grid.width + 1, plot->grid.height + 1};
    for (bool is_across = span.x >= span.y; MAX(span.x, span.y) >= least; is_across = !is_across) {
        int32_t *side = is_across ? &span.x : &span.y;
        if (*side < least)
            continue;
        const int32_t arm = (*side + 1) / 4;
        tree.arms[tree.levels++] = is_across ? (Point){arm, 0} : (Point){0, arm};
        *side = MIN(2 * arm, *side - 2 * arm);
    }
    return tree;
}

/* A corridor, or the walls along it, which stop short of its ends. */
static void draw(Grid *grid, Point first, Point last, bool floor) {
    const int32_t dx = floor ? 0 : first.x == last.x ? -1 : 1;
    grid_fill(grid, (Point){first.x + dx, first.y - dx}, (Point){last.x - dx, last.y + dx}, floor);
}

static void branch(const Tree *tree, Point fork, int32_t level, bool floor) {
    if (level == tree->levels)
        return;
    const Point arm = tree->arms[level];
    const Point first = {fork.x - arm.x, fork.y - arm.y}, last = {fork.x + arm.x, fork.y + arm.y};
    draw(tree->grid, first, last, floor);
    branch(tree, first, level + 1, floor);
    branch(tree, last, level + 1, floor);
}

static void carve(Plot *plot) {
    Grid *grid = &plot->grid;
    const Tree tree = plan(plot);
    const Point corner = plot_corner(plot), centre = {corner.x / 2, corner.y / 2};
    const bool enters_from_top = tree.levels == 0 || tree.arms[0].x > 0;
    const Point start = enters_from_top ? (Point){centre.x, 0} : (Point){0, centre.y};
    texture_open(grid);
    for (int floor = 0; floor < 2 && tree.levels > 0; floor++) {
        draw(grid, enters_from_top ? (Point){start.x, -1} : (Point){-1, start.y}, centre, floor);
        branch(&tree, centre, 0, floor);
    }
    texture_pillars(grid, 24, plot->random);
    plot_set_free_ends(plot, start, corner);
}

const Family widest_frontier_family = {
    .name = "widest-frontier",
    .description = "a breadth-first search spreads from many places at once",
    .kind = FAMILY_ADVERSARIAL,
    .carve = carve,
    .is_turned = true,
};
