/* The judge's text format. */
#pragma once

#include "core/formats/input.h"

/* Appends exactly what a judge would send: the count, if the layout has one, and the cases. */
void text_print(const Problem *problem, const Case *cases, size_t count, GString *text);

/* Appends one case: its size line and rows. */
void text_print_case(const Problem *problem, const Case *maze, GString *text);

/* Adds every case of a text in memory to the batch. Errors read "NAME:LINE: cause". */
bool text_parse(const Problem *problem, const char *name, const char *bytes, size_t length,
                Batch *batch, GError **error);
