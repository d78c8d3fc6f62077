/* The inside of a Database. */
#pragma once

#include "results/database.h"

#include <sqlite3.h>

/* SQLite counts time in Julian days. */
#define UNIX_EPOCH_AS_JULIAN_DAY 2440587.5

struct Database {
    sqlite3 *sqlite;
    char *path, *uri;
    int folder;      /* the file's folder, open for the locks of liveness.h; or -1 */
    GError *failure; /* see statement.h */
};

/* Opens another database to read from. Nothing in its files changes. */
Database *database_open_source(const char *path, GError **error);

/* A further connection, for another thread to read through. It holds its failure, if any. */
Database *database_open_again(const Database *database);

/* Whether a path leads to the database's own file. */
bool database_is_at(const Database *database, const char *path);

/* Refuses to let an output file take the database's place. */
bool database_check_output(const Database *database, const char *path, GError **error);
