/* A table for the terminal, with its columns aligned. */
#pragma once

#include "core/base/console.h"

typedef struct Table Table;

/* `alignment` has a letter per column: l for left, r for right. */
Table *table_new(const char *alignment);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Adds the next cell. Rows fill from left to right. */
void table_add(Table *table, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds a row of headings, one per column. */
void table_add_headings(Table *table, const char *const *headings);

void table_print(const Table *table);
