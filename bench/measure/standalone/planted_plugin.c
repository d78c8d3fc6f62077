/* The example plugin, slowed by SLOWDOWN_PERCENT. */
#include "linger.h"

#include <mazelab/plugin.h>

#define mazelab_plugin example_plugin
#include "examples/plugins/bfs.c" /* NOLINT(bugprone-suspicious-include) */
#undef mazelab_plugin

static void solve_slowly(void *state, const MazelabQuery *queries, size_t count,
                         MazelabAnswer *answers) {
    const double start = cpu_seconds();
    solve(state, queries, count, answers);
    linger(start);
}

const MazelabPlugin mazelab_plugin = {MAZELAB_PLUGIN_VERSION, "shortest",  open_search, prepare,
                                      solve_slowly,           close_search};
