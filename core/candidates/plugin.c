#include "core/candidates/plugin.h"

#include "core/answer.h"
#include "core/include/mazelab/plugin.h"

#include <dlfcn.h>
#include <string.h>

G_STATIC_ASSERT(sizeof(MazelabPoint) == sizeof(Point));

struct Plugin {
    const Problem *problem;
    const MazelabPlugin *table;
    void *state;
    MazelabGrid grid;
    MazelabQuery *queries;
    MazelabAnswer *answers;
    Arena memory;
};

static bool check_table(const MazelabPlugin *table, const Problem *problem, GError **error) {
    if (!table)
        return fail_input(error, "not a plugin: it does not define mazelab_plugin");
    if (table->version != MAZELAB_PLUGIN_VERSION)
        return fail_input(error, "built for version %u of mazelab/plugin.h, not %d; build it again",
                          table->version, MAZELAB_PLUGIN_VERSION);
    if (!table->problems || !table->open || !table->prepare || !table->solve || !table->close)
        return fail_input(error, "mazelab_plugin needs problems, open, prepare, solve and close");
    g_auto(GStrv) names = g_strsplit_set(table->problems, " ,", -1);
    return g_strv_contains((const char *const *)names, problem->name) ||
           fail_input(error, "the plugin solves %s, not %s", table->problems, problem->name);
}

Plugin *plugin_open(const Problem *problem, const char *path, GError **error) {
    /* The library is never unloaded: it may have left threads or exit handlers behind. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    void *library = dlopen(absolute, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        error_set(error, STATUS_BAD_INPUT, "cannot load the plugin: %s", dlerror());
        return NULL;
    }
    const MazelabPlugin *table = dlsym(library, "mazelab_plugin");
    if (!check_table(table, problem, error))
        return NULL;
    Plugin *plugin = g_new(Plugin, 1);
    *plugin = (Plugin){.problem = problem, .table = table, .state = table->open(problem->name)};
    return plugin;
}

void plugin_close(Plugin *plugin) {
    plugin->table->close(plugin->state);
    arena_clear(&plugin->memory);
    g_free(plugin);
}

void plugin_solve(Plugin *plugin, const Case *cases, size_t count) {
    arena_reset(&plugin->memory);
    plugin->queries = arena_array(&plugin->memory, MazelabQuery, count);
    plugin->answers = arena_array(&plugin->memory, MazelabAnswer, count);
    memset(plugin->answers, 0, count * sizeof *plugin->answers);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const Grid *grid = &cases[first].grid;
        for (; end < count && cases[end].grid.rows == grid->rows; end++) {
            const MazelabPoint *markers = (const MazelabPoint *)cases[end].markers;
            plugin->queries[end] =
                (MazelabQuery){markers[0], markers + 1, cases[end].marker_count - 1};
        }
        plugin->grid = (MazelabGrid){grid->rows, grid->width, grid->height, grid->stride};
        plugin->table->prepare(plugin->state, &plugin->grid);
        plugin->table->solve(plugin->state, plugin->queries + first, end - first,
                             plugin->answers + first);
    }
}

void plugin_print(const Plugin *plugin, const Case *cases, size_t count, GString *text) {
    for (size_t i = 0; i < count; i++) {
        const MazelabAnswer *given = &plugin->answers[i];
        const Answer answer = {{given->field[0], given->field[1], given->field[2]}};
        if (!plugin->problem->answers_with_cost)
            answers_print(plugin->problem, &cases[i], &answer, 1, text);
        else if (given->cost == -1)
            g_string_append(text, "-1\n");
        else
            g_string_append_printf(text, "%.8f\n", given->cost / MAX(cases[i].origin.divisor, 1));
    }
}
