#include "core/solvers/hdu2364/crowd.h"

#include "core/solvers/hdu2364/variants.h"

enum { ROUND_MOVES = 4, CYCLES_PER_WALKER = 14 };

/* Walkers that meet few forks are better off with run_corridor(), so forks earn a maze its stay. */
enum { FIRST_ROUNDS = 6, ROUNDS_PER_FORK = 25, MOST_ROUNDS = 100 };

/* An arrival, with the forks that it has passed and its maze in the highest bits. */
typedef uint64_t Walker;

enum { FORKS_SHIFT = 46, MAZE_SHIFT = 58 };

typedef struct {
    const char *rows;
    uint32_t pitch, inner_width, inner_height;
    uint32_t best;
    uint32_t tally; /* the round of the last count of its walkers, and in the low half the count */
    uint8_t widest, rounds_earned, most_rounds;
} Member;

typedef struct {
    Member members[CROWD_MOST_MAZES];
    uint64_t strides[2][64]; /* by sides and heading: to the first way on, and thence the second */
    uint8_t way_counts[64];
    Progress *progress;
} Crowd;

static Arrival arrival_of(Walker walker) {
    return walker & ((UINT64_C(1) << FORKS_SHIFT) - 1);
}

/* Of two ways, the second lies opposite to the first. */
static void list_strides(Crowd *crowd) {
    for (unsigned i = 0; i < 64; i++) {
        const unsigned ways = ways_on(i % 4, i / 4);
        const unsigned first = (unsigned)__builtin_ctz(ways | 1 << SOUTH);
        const uint64_t forks = (ways & (ways - 1)) != 0;
        const Arrival from = arrival_facing(arrival_at((Point){1, 1}, 0), i % 4);
        crowd->way_counts[i] = (uint8_t)((ways != 0) + forks);
        const Arrival to = arrival_moved(from, first);
        crowd->strides[0][i] = to - from + (forks << FORKS_SHIFT);
        crowd->strides[1][i] = arrival_moved(from, heading_turn(first, 2)) - to;
    }
}

static Member new_member(const Grid *grid) {
    return (Member){
        .rows = (const char *)grid->rows,
        .pitch = (uint32_t)sizeof(uint64_t) * (uint32_t)grid->stride,
        .inner_width = (uint32_t)grid->width - 2,
        .inner_height = (uint32_t)grid->height - 2,
        .best = NO_ESCAPE,
        .widest = (uint8_t)CLAMP(planes_cost(grid) / CYCLES_PER_WALKER, 3, CROWD_WIDEST),
        .rounds_earned = FIRST_ROUNDS,
        .most_rounds = (uint8_t)MIN(FIRST_ROUNDS + grid_squares(grid) / 64, MOST_ROUNDS)};
}

/* Appends a maze's first walkers, unless they would soon be too many. Returns the new tail. */
static Walker *join(Crowd *crowd, size_t number, const Case *maze, Walker *tail) {
    const Grid *grid = &maze->grid;
    const Point start = case_start(maze);
    crowd->members[number] = new_member(grid);
    Progress *progress = &crowd->progress[number];
    if (grid_on_edge(grid, start)) {
        crowd->members[number].best = progress->count = 0;
        return tail;
    }
    progress->is_widening = open_blocks(grid, start) != 0;
    const size_t count = list_first_moves(grid, start, progress->walkers);
    progress->count = progress->is_widening ? (uint32_t)count : 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        tail[i] = progress->walkers[i] | (uint64_t)number << MAZE_SHIFT;
    return tail + count - progress->count;
}

/* Appends what the walkers become, and returns the new tail. */
static Walker *move_on(Crowd *restrict crowd, const Walker *head, Walker *tail) {
    for (const Walker *const end = tail; head < end; head++) {
        const Walker walker = *head;
        Member *member = &crowd->members[walker >> MAZE_SHIFT];
        const Point at = arrival_square(walker);
        if (G_UNLIKELY((uint32_t)at.x - 1 >= member->inner_width ||
                       (uint32_t)at.y - 1 >= member->inner_height)) {
            member->best = MIN(member->best, arrival_moves(arrival_of(walker)));
            continue;
        }
        const size_t i =
            4 * sides_of(rows_near(member->rows, member->pitch, at)) + arrival_heading(walker);
        tail[0] = walker + crowd->strides[0][i];
        tail[1] = tail[0] + crowd->strides[1][i];
        tail += crowd->way_counts[i];
    }
    return tail;
}

static bool is_too_wide(const Member *member) {
    return (uint16_t)member->tally > member->widest;
}

static bool must_leave(const Member *member) {
    return is_too_wide(member) | (member->tally >> 16 >= member->rounds_earned);
}

/* Returns whether any maze may have to leave. */
static bool count_walkers(Crowd *crowd, const Walker *head, const Walker *tail, uint32_t round) {
    bool any_leaves = false;
    for (; head < tail; head++) {
        Member *member = &crowd->members[*head >> MAZE_SHIFT];
        const uint32_t forks = (*head & ((UINT64_C(1) << MAZE_SHIFT) - 1)) >> FORKS_SHIFT;
        const uint32_t earned = MIN(FIRST_ROUNDS + ROUNDS_PER_FORK * forks, member->most_rounds);
        member->tally = MAX(member->tally, round << 16) + 1;
        member->rounds_earned = (uint8_t)MAX(member->rounds_earned, earned);
        any_leaves |= must_leave(member);
    }
    return any_leaves;
}

/* A maze that leaves takes the walkers that it had before the round, when they were still few. */
static void hand_over(const Crowd *crowd, const Walker *head, const Walker *tail) {
    for (; head < tail; head++) {
        const Member *member = &crowd->members[*head >> MAZE_SHIFT];
        if (must_leave(member) && member->best == NO_ESCAPE) {
            Progress *progress = &crowd->progress[*head >> MAZE_SHIFT];
            progress->walkers[progress->count++] = arrival_of(*head);
            progress->is_widening = is_too_wide(member);
        }
    }
}

/*
 * Moves the queue's walkers on by a round, which ends early if they multiply. Keeps those of the
 * mazes that stay, and returns the new tail.
 */
static Walker *make_round(Crowd *crowd, Walker *queue, Walker *tail, uint32_t round) {
    const Walker *const old_tail = tail, *head = queue;
    const ptrdiff_t most = (tail - queue) * 3 / 2 + 4;
    for (int i = 0; i < ROUND_MOVES && tail - head <= most; i++) {
        const Walker *const moved = tail;
        tail = move_on(crowd, head, tail);
        head = moved;
    }
    if (count_walkers(crowd, head, tail, round))
        hand_over(crowd, queue, old_tail);
    for (; head < tail; head++) {
        const Member *member = &crowd->members[*head >> MAZE_SHIFT];
        *queue = *head;
        queue += !must_leave(member) & (member->best == NO_ESCAPE);
    }
    return queue;
}

void crowd_walk(const Case *cases, size_t count, Progress *progress, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    Walker *const queue = arena_array(scratch, Walker, count * CROWD_WIDEST << (ROUND_MOVES + 1));
    Walker *tail = queue;
    Crowd crowd;
    crowd.progress = progress;
    list_strides(&crowd);
    for (size_t i = 0; i < count; i++)
        tail = join(&crowd, i, &cases[i], tail);
    for (uint32_t round = 1; tail > queue; round++)
        tail = make_round(&crowd, queue, tail, round);
    for (size_t i = 0; i < count; i++)
        progress[i].best = crowd.members[i].best;
    arena_rewind(scratch, mark);
}
