#include "core/solvers/poj3083/tiles.h"

#include <pthread.h>
#include <stdatomic.h>

/* A walk inside one tile. The corner that it heads for lies ahead, on the hand's side. */
typedef struct {
    unsigned pattern;
    Point at;
    Heading heading;
    Crossing crossing;
} Walk;

static bool try_move(Walk *walk, Heading heading) {
    const Point next = point_step(walk->at, heading);
    const int square = 3 * next.y + next.x;
    if (!(walk->pattern >> square & 1))
        return false;
    Crossing *crossing = &walk->crossing;
    if (++crossing->moves < 8 && !(crossing->visits >> 3 * square & 7))
        crossing->visits |= (uint32_t)crossing->moves << 3 * square;
    walk->at = next;
    walk->heading = heading;
    return true;
}

/* `corner` is 0 or 1 each way. */
static Crossing cross(unsigned pattern, Hand hand, Point corner, Heading heading) {
    enum { MOST_CORNERS = 8 }; /* each of the four can be passed twice */
    const unsigned side = hand_side(hand);
    const Point ahead = point_step(point_step((Point){0, 0}, heading), heading_turn(heading, side));
    Walk walk = {pattern, {corner.x + (ahead.x < 0), corner.y + (ahead.y < 0)}, heading, {0}};
    for (int passed = 0; passed < MOST_CORNERS; passed++) {
        if (!try_move(&walk, walk.heading)) {
            walk.heading = heading_turn(walk.heading, 4 - side);
        } else if (try_move(&walk, heading_turn(walk.heading, side)) && passed == 0 &&
                   try_move(&walk, heading_turn(walk.heading, side))) {
            break; /* a start with no wall at this corner circles it */
        }
        corner = point_step(corner, walk.heading);
        if ((corner.x | corner.y) & ~1) {
            const Point step = point_step((Point){0, 0}, walk.heading);
            return (Crossing){walk.crossing.visits, walk.crossing.moves,
                              (uint8_t)(4 * hand + walk.heading), (int8_t)step.x, (int8_t)step.y};
        }
    }
    return (Crossing){.visits = walk.crossing.visits, .port = ENTRY_PORTS};
}

/*
 * A walker comes in through the side behind it, between a wall on its hand and floor. Of the
 * side's two corners only one can fit that, and the square between them tells which.
 */
static Point entry_corner(unsigned pattern, Hand hand, Heading heading) {
    const Point behind = point_step((Point){1, 1}, heading_turn(heading, 2));
    const bool is_floor = pattern >> (3 * behind.y + behind.x) & 1;
    const Point outer = point_step(behind, heading_turn(heading, hand_side(hand) + 2U * !is_floor));
    return (Point){outer.x / 2, outer.y / 2};
}

static Tiles tiles;

static void work_out_tiles(void) {
    for (unsigned pattern = 0; pattern < TILE_PATTERNS; pattern++) {
        for (unsigned port = 0; port < ENTRY_PORTS; port++) {
            const Hand hand = port / 4;
            const Heading heading = port % 4;
            tiles.crossings[pattern][port] =
                cross(pattern, hand, entry_corner(pattern, hand, heading), heading);
            tiles.crossings[pattern][ENTRY_PORTS + port] =
                cross(pattern, hand, (Point){(int32_t)port % 2, (int32_t)port / 2 % 2},
                      heading_turn(WEST, hand_side(hand)));
        }
    }
}

const Tiles *tiles_get(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, work_out_tiles);
    return &tiles;
}

bool tiles_pay_off(size_t small_mazes) {
    enum { ENOUGH = 64 };
    static _Atomic size_t seen;
    return atomic_load(&seen) >= ENOUGH ||
           atomic_fetch_add(&seen, small_mazes) + small_mazes >= ENOUGH;
}

/* Every crossing can be undone, so a walk that never ends comes back to its first. */
static inline bool goes_on(Walker *walker, const Walker *first, const Case *maze) {
    if (walker_cross(walker, &tiles, maze))
        return false;
    if ((walker->tile.x ^ first->tile.x) | (walker->tile.y ^ first->tile.y) |
        (int32_t)(walker->port ^ first->port))
        return true;
    walker->squares = -1;
    return false;
}

static bool sets_out(Walker *walker, const Case *maze) {
    if (walker_cross(walker, &tiles, maze))
        return false;
    if (walker->port >= ENTRY_PORTS)
        walker->squares = -1;
    return walker->squares > 0;
}

void follow_by_tiles(const Case *maze, Answer *answer) {
    tiles_get();
    Walker left = walker_at_start(maze, LEFT_HAND), right = walker_at_start(maze, RIGHT_HAND);
    bool left_goes = sets_out(&left, maze), right_goes = sets_out(&right, maze);
    const Walker first_left = left, first_right = right;
    /* Side by side, each waits for its loads while the other works. */
    while (left_goes || right_goes) {
        left_goes = left_goes && goes_on(&left, &first_left, maze);
        right_goes = right_goes && goes_on(&right, &first_right, maze);
    }
    answer->field[LEFT_HAND] = left.squares;
    answer->field[RIGHT_HAND] = right.squares;
}
