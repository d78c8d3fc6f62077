#include "results/prune.h"

#include "results/sql/database.sql.h"
#include "results/sql/prune.sql.h"
#include "results/store/statement.h"

/* Gives the free space back to the disk. If there is no room to, new rows still reuse it. */
static void shrink(Database *database) {
    if (script_run(database, embedded_prune_sql, "is_roomy", NULL)) {
        sqlite3_limit(database->sqlite, SQLITE_LIMIT_ATTACHED, 1); /* for its scratch copy */
        script_run(database, embedded_prune_sql, "shrink", NULL);
        sqlite3_limit(database->sqlite, SQLITE_LIMIT_ATTACHED, 0);
    }
    database_check(database, NULL);
}

static GStrv list_forgotten_binaries(Database *database) {
    g_autoptr(GStrvBuilder) hashes = g_strv_builder_new();
    g_auto(Statement) row = statement_open(database, embedded_prune_sql, "binaries", NULL);
    while (statement_next(&row))
        g_strv_builder_add(hashes, row_text(&row, "binary_hash"));
    return g_strv_builder_end(hashes);
}

bool database_prune(Database *database, uint64_t older_than_days, Pruned *pruned, GError **error) {
    script_run(database, embedded_database_sql, "enlarge_cache", NULL);
    transaction_begin(database, TRANSACTION_WRITE);
    pruned->kept = (uint64_t)script_run(database, embedded_prune_sql, "choose",
                                        BINDINGS(BIND_REAL("days", (double)older_than_days)));
    pruned->dropped = (uint64_t)script_run(database, embedded_prune_sql, "count", NULL);
    pruned->binaries = list_forgotten_binaries(database);
    script_run(database, embedded_prune_sql, "drop", NULL);
    if (!transaction_end(database, error))
        return false;
    shrink(database);
    return true;
}
