/* Statements that take a QueryFilter. */
#pragma once

#include "results/query.h"
#include "results/store/statement.h"

/* Binds the filter, with its dates as Julian days. A bad or unused one is the database's failure.
 */
void filter_bind(Statement *statement, const QueryFilter *filter);

/* Opens a SELECT that may read `chosen`, `latest` and `ranked` of filters.sql. */
Statement filter_open_on_series(Database *database, const char *select, const QueryFilter *filter);
