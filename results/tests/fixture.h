/* A database in a scratch folder, for the tests of this folder. */
#pragma once

#include "results/database.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

typedef struct {
    char *folder, *path;
    Database *database;
    Run run; /* a check, begun */
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

#define fixture_test(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)

/* The first value of the last row of a query. */
int64_t ask(Database *database, const char *sql);
