/*
 * The problem `shortest` on libtcod's A*, to time other solvers against.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags mazelab) libtcod.c -ltcod -o libtcod.so
 *     mazelab bench -p shortest libtcod.so --solver auto
 */
#include <mazelab/plugin.h>

#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <stdlib.h>

typedef struct {
    TCOD_map_t map;
    TCOD_path_t path;
} Search;

static void *open_search(const char *problem) {
    (void)problem;
    Search *search = calloc(1, sizeof *search);
    if (!search)
        abort();
    return search;
}

static void release(Search *search) {
    if (!search->map)
        return;
    TCOD_path_delete(search->path);
    TCOD_map_delete(search->map);
}

static void prepare(void *state, const MazelabGrid *grid) {
    Search *search = state;
    if (!search->map || search->map->width != grid->width || search->map->height != grid->height) {
        release(search);
        search->map = TCOD_map_new(grid->width, grid->height);
        /* A cost of 0 rules diagonals out. */
        search->path = search->map ? TCOD_path_new_using_map(search->map, 0) : NULL;
        if (!search->path)
            abort();
    }
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            search->map->cells[y * grid->width + x].walkable = mazelab_is_floor(grid, x, y);
}

/* The library takes one goal at a time. */
static int64_t fewest_moves(const Search *search, const MazelabQuery *query) {
    int64_t fewest = -1;
    for (size_t i = 0; i < query->goal_count; i++) {
        const MazelabPoint goal = query->goals[i];
        if (!TCOD_path_compute(search->path, query->start.x, query->start.y, goal.x, goal.y))
            continue;
        const int64_t moves = TCOD_path_size(search->path);
        if (fewest < 0 || moves < fewest)
            fewest = moves;
    }
    return fewest;
}

static void solve(void *state, const MazelabQuery *queries, size_t count, MazelabAnswer *answers) {
    for (size_t i = 0; i < count; i++)
        answers[i].field[0] = fewest_moves(state, &queries[i]);
}

static void close_search(void *state) {
    release(state);
    free(state);
}

const MazelabPlugin mazelab_plugin = {
    .version = MAZELAB_PLUGIN_VERSION,
    .problems = "shortest",
    .open = open_search,
    .prepare = prepare,
    .solve = solve,
    .close = close_search,
};
