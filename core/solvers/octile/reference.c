/*
 * Dijkstra's search, written to be checked by eye. With a queue for each of the two lengths of
 * move, both queues stay sorted, and the cheapest entry is at the head of one of them.
 */
#include "core/solvers/route.h"
#include "core/solvers/solvers.h"

#include <string.h>

/* Straight moves have even numbers, diagonal ones odd. */
static const Point moves[8] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                               {1, 0},  {1, 1},   {0, 1},  {-1, 1}};

/* Per square: the move that settled it, and these flags. */
enum { SETTLED = 8, GOAL = 16, IN_STRAIGHT_QUEUE = 32, IN_DIAGONAL_QUEUE = 64 };

typedef struct {
    Point at;
    int32_t straight, diagonal;
    uint8_t move;
} Entry;

typedef struct {
    GArray *entries;
    guint head;
} Queue;

/* Whether s + d√2 < 0 for the differences s and d, in whole numbers. */
static bool is_cheaper(const Entry *a, const Entry *b) {
    const int64_t s = a->straight - b->straight, d = a->diagonal - b->diagonal;
    return s * s > 2 * d * d ? s < 0 : d < 0;
}

static const Entry *peek(const Queue *queue) {
    const bool is_empty = queue->head == queue->entries->len;
    return is_empty ? NULL : &g_array_index(queue->entries, Entry, queue->head);
}

static bool take_cheapest(Queue queues[2], Entry *entry) {
    const Entry *straight = peek(&queues[0]), *diagonal = peek(&queues[1]);
    if (!straight && !diagonal)
        return false;
    Queue *queue = &queues[!straight || (diagonal && is_cheaper(diagonal, straight))];
    *entry = g_array_index(queue->entries, Entry, queue->head++);
    if (queue->head > 1024 && queue->head > queue->entries->len / 2) {
        g_array_remove_range(queue->entries, 0, queue->head);
        queue->head = 0;
    }
    return true;
}

static bool may_move(const Grid *grid, Point from, Point to) {
    return grid_is_floor(grid, to) && grid_is_floor(grid, (Point){from.x, to.y}) &&
           grid_is_floor(grid, (Point){to.x, from.y});
}

static Answer search(const Case *maze, Arena *scratch, GArray *route) {
    const Grid *grid = &maze->grid;
    uint8_t *squares = memset(arena_take(scratch, grid_squares(grid)), 0, grid_squares(grid));
    for (uint32_t goal = 1; goal < maze->marker_count; goal++)
        squares[grid_index(grid, maze->markers[goal])] = GOAL;

    g_autoptr(GArray) after_straight = g_array_new(false, false, sizeof(Entry));
    g_autoptr(GArray) after_diagonal = g_array_new(false, false, sizeof(Entry));
    Queue queues[2] = {{.entries = after_straight}, {.entries = after_diagonal}};
    Entry entry = {.at = case_start(maze)};
    do {
        uint8_t *square = &squares[grid_index(grid, entry.at)];
        if (*square & SETTLED)
            continue;
        *square |= (uint8_t)(SETTLED | entry.move);
        if (*square & GOAL) {
            if (route)
                route_trace_back(maze, squares, moves, G_N_ELEMENTS(moves), entry.at, route);
            return (Answer){{entry.straight, entry.diagonal}};
        }
#pragma GCC unroll 8
        for (uint8_t move = 0; move < 8; move++) {
            const Point to = {entry.at.x + moves[move].x, entry.at.y + moves[move].y};
            const bool is_diagonal = move % 2;
            /* A later entry is no cheaper than one that came by a move as short. */
            const uint8_t queued = is_diagonal ? IN_DIAGONAL_QUEUE : IN_STRAIGHT_QUEUE;
            if (!may_move(grid, entry.at, to) ||
                squares[grid_index(grid, to)] & (SETTLED | IN_STRAIGHT_QUEUE | queued))
                continue;
            squares[grid_index(grid, to)] |= queued;
            const Entry next = {to, entry.straight + !is_diagonal, entry.diagonal + is_diagonal,
                                move};
            g_array_append_val(queues[is_diagonal].entries, next);
        }
    } while (take_cheapest(queues, &entry));
    return (Answer){{-1}};
}

static void solve(const Case *cases, size_t count, Answer *answers, Arena *scratch) {
    route_answer_each(search, cases, count, answers, scratch);
}

void octile_trace(const Case *maze, G_GNUC_UNUSED size_t field, GArray *route) {
    route_find(search, maze, route);
}

const Solver octile_reference = {
    .name = "reference",
    .description = "plain Dijkstra search",
    .solve = solve,
};
