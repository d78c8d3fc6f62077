/*
 * A plugin to copy: breadth-first search for the problem `shortest`.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags mazelab) bfs.c -o bfs.so
 *     mazelab check -p shortest bfs.so
 */
#include <mazelab/plugin.h>

#include <stdlib.h>

/* Marks that are compared with the query's number, so that no query has to clear them. */
typedef struct {
    uint64_t seen, goal;
} Square;

typedef struct {
    const MazelabGrid *grid;
    Square *squares;
    MazelabPoint *queue;
    size_t capacity;
    uint64_t query_number;
} Search;

static void *zeros(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory)
        abort();
    return memory;
}

static void *open_search(const char *problem) {
    (void)problem;
    return zeros(1, sizeof(Search));
}

static void prepare(void *state, const MazelabGrid *grid) {
    Search *search = state;
    const size_t squares = (size_t)grid->width * (size_t)grid->height;
    search->grid = grid;
    if (squares <= search->capacity)
        return;
    free(search->squares);
    free(search->queue);
    search->squares = zeros(squares, sizeof *search->squares);
    search->queue = zeros(squares, sizeof *search->queue);
    search->capacity = squares;
}

static Square *square_at(const Search *search, MazelabPoint at) {
    return &search->squares[(size_t)at.y * (size_t)search->grid->width + (size_t)at.x];
}

static int64_t fewest_moves(Search *search, const MazelabQuery *query) {
    static const MazelabPoint steps[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    const uint64_t number = ++search->query_number;
    for (size_t i = 0; i < query->goal_count; i++)
        square_at(search, query->goals[i])->goal = number;
    square_at(search, query->start)->seen = number;
    search->queue[0] = query->start;
    size_t head = 0, tail = 1;
    for (int64_t moves = 0; head < tail; moves++) {
        for (const size_t level_end = tail; head < level_end; head++) {
            const MazelabPoint at = search->queue[head];
            if (square_at(search, at)->goal == number)
                return moves;
            for (size_t i = 0; i < 4; i++) {
                const MazelabPoint next = {at.x + steps[i].x, at.y + steps[i].y};
                if (mazelab_is_floor(search->grid, next.x, next.y) &&
                    square_at(search, next)->seen != number) {
                    square_at(search, next)->seen = number;
                    search->queue[tail++] = next;
                }
            }
        }
    }
    return -1;
}

static void solve(void *state, const MazelabQuery *queries, size_t count, MazelabAnswer *answers) {
    for (size_t i = 0; i < count; i++)
        answers[i].field[0] = fewest_moves(state, &queries[i]);
}

static void close_search(void *state) {
    Search *search = state;
    free(search->squares);
    free(search->queue);
    free(search);
}

const MazelabPlugin mazelab_plugin = {
    .version = MAZELAB_PLUGIN_VERSION,
    .problems = "shortest",
    .open = open_search,
    .prepare = prepare,
    .solve = solve,
    .close = close_search,
};
