/* The inside of a Database. */
#pragma once

#include "results/database.h"

#include <sqlite3.h>

struct Database {
    sqlite3 *sqlite;
    char *path;
    int folder;      /* the file's folder, open for the locks of liveness.h; or -1 */
    GError *failure; /* see statement.h */
};

/* Opens another database to read from. Nothing in its files changes. */
Database *database_open_source(const char *path, GError **error);
