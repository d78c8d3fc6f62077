#include "results/prune.h"
#include "bench/baseline.h"
#include "cli/command.h"
#include "cli/print/json.h"
#include "core/base/console.h"

#include <inttypes.h>

static bool prune(const Options *options, GError **error) {
    if (!options->given[OPTION_OLDER_THAN])
        return fail_input(error, "say which runs to drop with --older-than DAYS");
    g_autoptr(Database) database = database_open(options->db, DATABASE_EXISTING, error);
    Pruned pruned = {0};
    const bool is_pruned =
        database && database_prune(database, options->older_than, &pruned, error);
    g_auto(GStrv) forgotten = pruned.binaries;
    if (!is_pruned)
        return false;
    console_print(STYLE_PLAIN, "Runs dropped: %" PRIu64 ".\n", pruned.dropped);
    if (pruned.kept)
        console_print(STYLE_PLAIN, "Old runs kept for a disagreement or a grid: %" PRIu64 ".\n",
                      pruned.kept);

    g_autofree char *folder = baselines_folder(options->baselines, options->db);
    size_t binaries = 0;
    if (!baselines_prune(folder, options->older_than, forgotten, &binaries, error))
        return false;
    if (binaries)
        console_print(STYLE_PLAIN, "Former baselines removed: %zu.\n", binaries);
    if (options->given[OPTION_JSON])
        json_print(json_pack("{sI,sI,sI}", "dropped_runs", (json_int_t)pruned.dropped, "kept_runs",
                             (json_int_t)pruned.kept, "removed_binaries", (json_int_t)binaries));
    return true;
}

static Status run(const Options *options, GError **error) {
    return prune(options, error) ? STATUS_OK : STATUS_BAD_INPUT;
}

const Command prune_command = {
    .name = "prune",
    .usage = "--older-than DAYS [OPTION...]",
    .summary = "drop old runs",
    .details = "Keeps a run that is live, or holds an open or ignored disagreement or a grid from "
               "'worst'. Also removes old kept binaries that are no longer a baseline.",
    .example = "mazelab prune --older-than 365",
    .options = {OPTION_OLDER_THAN, OPTION_BASELINES, OPTION_DB, OPTION_JSON},
    .run = run,
};
