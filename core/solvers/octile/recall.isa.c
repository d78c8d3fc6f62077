/*
 * Jump point search through an atlas. No jump stops for the target; instead each point, in its
 * turn, is asked whether it has the target in sight.
 */
#include "core/solvers/octile/atlas.h"
#include "core/solvers/octile/methods.h"
#include "core/solvers/search/buckets.h"
#include "core/solvers/search/ways.h"

/* An atlas with more starts afresh. */
enum { MOST_JUMPS = 1 << 22 };

/* What a point's turn counts as, where following one jump is a step. */
enum { TURN_STEPS = 4 };

typedef struct {
    Atlas *atlas;
    Buckets queue;
    int64_t patience;
    Point target;
    int32_t room[4]; /* the moves that are open from the target, in each heading */
    uint64_t best;
} Search;

TEMPLATE Point place_of(const JumpPoint *point) {
    return (Point){point->x, point->y};
}

TEMPLATE void follow(Search *search, size_t first_jump, size_t count, uint64_t cost) {
    const Jump *jump = search->atlas->jumps + first_jump;
    JumpPoint *points = search->atlas->points;
    search->patience -= TURN_STEPS + (int64_t)count;
    for (const Jump *end = jump + count; jump < end; jump++) {
        JumpPoint *square = &points[jump->square];
        if (cost + jump->cost >= square->cost)
            continue;
        square->cost = cost + jump->cost;
        buckets_push(&search->queue,
                     square->cost + metric_distance(OCTILE, place_of(square), search->target),
                     jump->to);
    }
}

/* By a diagonal among `ways`, if it needs one, and then a straight line. */
TEMPLATE bool sees_target(const Search *search, Point at, unsigned ways) {
    const Point target = search->target;
    const int32_t across = abs(at.x - target.x), down = abs(at.y - target.y);
    const bool is_east = at.x > target.x, is_south = at.y > target.y;
    const int32_t room_across = search->room[is_east ? EAST : WEST],
                  room_down = search->room[is_south ? SOUTH : NORTH];
    if ((uint32_t)(across - down + room_down) > (uint32_t)(room_across + room_down))
        return false;
    const Heading heading = is_south ? (is_east ? WEST : NORTH) : (is_east ? SOUTH : EAST);
    return !MIN(across, down) || (ways & diagonal_way(heading) &&
                                  diagonals_are_open(&search->atlas->lines.rows, at, target));
}

static void forget_costs(Search *search) {
    JumpPoint *points = search->atlas->points;
    for (size_t i = 1; i < search->queue.count; i++)
        points[points[search->queue.entries[i].item].square].cost = COST_NONE;
    buckets_empty(&search->queue);
    if (search->atlas->jump_count > MOST_JUMPS)
        atlas_empty(search->atlas);
}

/* A goal is seldom a jump point, so its own jumps are not kept. */
static void enter_from(Search *search, Point goal) {
    Atlas *atlas = search->atlas;
    if (sees_target(search, goal, ALL_WAYS)) {
        search->best = MIN(search->best, metric_distance(OCTILE, goal, search->target));
        return;
    }
    const size_t first = atlas->jump_count;
    ISA_NAME(atlas_explore)(atlas, goal, ALL_WAYS);
    follow(search, first, atlas->jump_count - first, 0);
    atlas->jump_count = first;
}

static const JumpPoint *explore(Atlas *atlas, uint32_t number) {
    const size_t first = atlas->jump_count;
    ISA_NAME(atlas_explore)(atlas, place_of(&atlas->points[number]), atlas->points[number].ways);
    JumpPoint *point = &atlas->points[number];
    point->first_jump = (uint32_t)first;
    point->jump_count = (uint32_t)(atlas->jump_count - first);
    point->is_explored = true;
    return point;
}

static uint64_t least_cost(Search *search, const Case *maze) {
    Atlas *atlas = search->atlas;
    forget_costs(search);
    search->target = case_start(maze);
    search->best = COST_NONE;
    UNROLLED
    for (Heading heading = WEST; heading <= SOUTH; heading++)
        search->room[heading] =
            lines_scan(&atlas->lines, search->target, heading, STOP_AT_WALL).moves - 1;
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        enter_from(search, maze->markers[goal]);
    for (BucketEntry entry;
         search->patience >= 0 && buckets_take(&search->queue, search->best, &entry);) {
        const JumpPoint *point = &atlas->points[entry.item];
        const uint64_t cost = atlas->points[point->square].cost;
        if (entry.key != cost + metric_distance(OCTILE, place_of(point), search->target))
            continue;
        /* Before a pause, the point that began its diagonal has been asked. */
        if (sees_target(search, place_of(point), point->is_pause ? 0 : point->ways)) {
            search->best = entry.key;
            continue;
        }
        if (!point->is_explored)
            point = explore(atlas, entry.item);
        follow(search, point->first_jump, point->jump_count, cost);
    }
    return search->best;
}

bool ISA_NAME(recall_jumps)(const Case *cases, size_t count, int64_t patience, Answer *answers,
                            Arena *scratch) {
    enum { MOST_SAMPLES = 16 };
    const size_t every = count / CLAMP(count / 4, 1, MOST_SAMPLES);
    g_auto(Atlas) atlas = atlas_new(&cases->grid, scratch);
    Search search = {&atlas, buckets_new(OCTILE, scratch), .patience = patience / (int64_t)every};
    for (size_t i = every / 2; i < count && search.patience >= 0; i += every)
        answers[i] = metric_answer(OCTILE, least_cost(&search, &cases[i]));
    if (search.patience < 0)
        return false;
    search.patience = ENDLESS_PATIENCE;
    for (size_t i = 0; i < count; i++)
        if (i % every != every / 2)
            answers[i] = metric_answer(OCTILE, least_cost(&search, &cases[i]));
    return true;
}
