#include "results/tests/fixture.h"

#include "core/base/files.h"
#include "results/store/statement.h"

int fixture_set_up(void **state) {
    Fixture *fixture = g_new0(Fixture, 1);
    *state = fixture;
    fixture->folder = g_dir_make_tmp("mazelab-results-XXXXXX", NULL);
    fixture->path = g_build_filename(fixture->folder, "odd ?#% name.db", NULL);
    fixture->database = database_open(fixture->path, DATABASE_CREATE, NULL);
    const RunFacts facts = {.kind = "check", .seed = UINT64_MAX};
    return !fixture->database || !run_begin(&fixture->run, fixture->database, &facts, NULL);
}

int fixture_tear_down(void **state) {
    Fixture *fixture = *state;
    database_close(fixture->database);
    folder_remove(fixture->folder);
    g_free(fixture->folder);
    g_free(fixture->path);
    g_free(fixture);
    return 0;
}

int64_t ask(Database *database, const char *sql) {
    g_autoptr(GError) error = NULL;
    const int64_t value = script_run(database, sql, NULL, NULL);
    if (!database_check(database, &error))
        fail_msg("%s", error->message);
    return value;
}
