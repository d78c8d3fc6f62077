/* A problem of the user's own, from an INI file. */
#pragma once

#include "core/problem.h"

/* Paths in the text start at the folder of `path`. They are not looked at. */
Problem *problem_file_parse(const char *path, const char *bytes, size_t length, GError **error);

/* Reads the file, and makes sure that the programs it names are there. */
Problem *problem_file_load(const char *path, GError **error);

void problem_file_free(Problem *problem);
