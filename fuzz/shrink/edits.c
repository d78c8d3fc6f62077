/* Shrinks the best's mazes by editing them, coarse before fine. */
#include "fuzz/shrink/cut.h"
#include "fuzz/shrink/offer.h"

/* Writes edit number `index` of a maze, at one scale, into the draft. False past the last one. */
typedef bool Edit(const Case *maze, int32_t scale, uint32_t index, Draft *draft);

static bool sweep(Offer *offer, Edit *edit, int32_t scale, double deadline) {
    Shrinker *shrinker = offer->shrinker;
    bool is_smaller = false, is_left = true;
    for (uint32_t index = 0; is_left && shrinker_goes_on(shrinker, deadline);) {
        for (; !offer_is_full(offer) && shrinker_goes_on(shrinker, deadline); index++) {
            is_left = edit(offer_target(offer), scale, index, &shrinker->draft);
            if (!is_left)
                break;
            shrinker_repair(shrinker);
            offer_add(offer, &shrinker->draft.maze, index);
        }
        if (offer_make(offer, deadline)) {
            is_smaller = is_left = true;
            index = offer_target(offer)->origin.line;
        }
    }
    return is_smaller;
}

static bool sweep_all(Shrinker *shrinker, Edit *edit, double deadline) {
    bool is_smaller = false;
    for (size_t target = shrinker->best.count; target-- > 0;) {
        g_auto(Offer) offer = {.shrinker = shrinker, .target = target};
        const Grid *grid = &offer_target(&offer)->grid;
        const gulong side = (gulong)MAX(grid->width, grid->height);
        for (int32_t scale = 1 << (g_bit_storage(side) - 1); scale > 0; scale /= 2)
            is_smaller |= sweep(&offer, edit, scale, deadline);
    }
    return is_smaller;
}

static int32_t cut_step(int32_t count) {
    return MAX(count / 2, 1);
}

/* In how many places `count` lines are cut out of a side. */
static uint32_t cut_places(int32_t side, int32_t count) {
    const int32_t step = cut_step(count);
    return side > count ? (uint32_t)((side - count + step - 1) / step) + 1 : 0;
}

/* Cut number `index` of `count` lines, rows first. Its count is 0 past the last one. */
static Cut nth_cut(const Grid *grid, int32_t count, uint32_t index) {
    for (int axis = 0; axis < 2; axis++) {
        Cut cut = {.is_columns = axis == 1, .count = count};
        const uint32_t places = cut_places(cut_side(cut, grid), count);
        cut.first = MIN((int32_t)index * cut_step(count), cut_side(cut, grid) - count);
        if (index < places)
            return cut;
        index -= places;
    }
    return (Cut){0};
}

static bool drop_lines(const Case *maze, int32_t scale, uint32_t index, Draft *draft) {
    const Cut cut = nth_cut(&maze->grid, scale, index);
    if (cut.count > 0)
        cut_apply(cut, maze, draft);
    return cut.count > 0;
}

/* For a maze that must stay square: every cut of rows, with every cut of as many columns. */
static bool drop_crosses(const Case *maze, int32_t scale, uint32_t index, Draft *draft) {
    const uint32_t places = cut_places(maze->grid.height, scale);
    if (index >= (uint64_t)places * places)
        return false;
    g_auto(Draft) lower = {0};
    cut_apply(nth_cut(&maze->grid, scale, index / places), maze, &lower);
    cut_apply(nth_cut(&maze->grid, scale, places + index % places), &lower.maze, draft);
    return true;
}

/* What one case leaves behind for the next may have to stay in line with it. */
static bool drop_from_every_case(Shrinker *shrinker, double deadline) {
    bool is_smaller = false;
    g_auto(Batch) batch = {0};
    for (uint32_t index = 0; shrinker_goes_on(shrinker, deadline); index++) {
        const Batch *best = &shrinker->best;
        const Cut cut = nth_cut(&best->cases[best->count - 1].grid, 1, index);
        if (cut.count == 0)
            break;
        batch_reset(&batch);
        for (size_t i = 0; i < best->count; i++) {
            const Case *maze = &best->cases[i];
            if (cut_side(cut, &maze->grid) > MAX(cut.first, 1)) {
                cut_apply(cut, maze, &shrinker->draft);
                shrinker_repair(shrinker);
                maze = &shrinker->draft.maze;
            }
            batch_add_copy(&batch, maze);
        }
        const Cases cases = cases_of(&batch);
        if (cases_squares(cases) < cases_squares(cases_of(best)) &&
            shrinker_is_valid(shrinker, cases) && shrinker_try(shrinker, cases)) {
            is_smaller = true;
            index--;
        }
    }
    return is_smaller;
}

bool pass_drop_lines(Shrinker *shrinker, double deadline) {
    const bool is_square = shrinker_problem(shrinker)->layout.header == HEADER_SIDE;
    bool is_smaller = false;
    while (sweep_all(shrinker, is_square ? drop_crosses : drop_lines, deadline) ||
           (shrinker->best.count > 1 && drop_from_every_case(shrinker, deadline)))
        is_smaller = true;
    return is_smaller;
}

/* Moves a marker up or to the left, or drops it if it is a further goal. */
static bool move_marker(const Case *maze, int32_t scale, uint32_t index, Draft *draft) {
    enum { UP, LEFT, DROP, WAYS };
    const uint32_t marker = index / WAYS;
    if (marker >= maze->marker_count)
        return false;
    draft_copy(draft, maze);
    Point *at = &draft->maze.markers[marker];
    if (index % WAYS == UP)
        at->y = MAX(at->y - scale, 0);
    else if (index % WAYS == LEFT)
        at->x = MAX(at->x - scale, 0);
    else if (marker > 0 && maze->marker_count > 2)
        *at = draft->maze.markers[--draft->maze.marker_count];
    return true;
}

bool pass_move_markers(Shrinker *shrinker, double deadline) {
    return sweep_all(shrinker, move_marker, deadline);
}

static bool wall_up_block(const Case *maze, int32_t scale, uint32_t index, Draft *draft) {
    const uint32_t per_row = (uint32_t)((maze->grid.width + scale - 1) / scale);
    const Point first = {(int32_t)(index % per_row) * scale, (int32_t)(index / per_row) * scale};
    if (first.y >= maze->grid.height)
        return false;
    draft_copy(draft, maze);
    grid_fill(&draft->maze.grid, first, (Point){first.x + scale - 1, first.y + scale - 1}, false);
    return true;
}

bool pass_add_walls(Shrinker *shrinker, double deadline) {
    return sweep_all(shrinker, wall_up_block, deadline);
}
