/* Cases to files, in the format that the extension names. */
#pragma once

#include "core/problem.h"

/* Writes .txt or .in as the judge's text, .map or .scen as the pair of them, .png and .svg. */
bool output_write(const Problem *problem, const Case *cases, size_t count, const char *path,
                  GError **error);
