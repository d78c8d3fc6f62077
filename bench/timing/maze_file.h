/* The file that brings cases to a worker: bit rows as they lie in memory, a shared grid once. */
#pragma once

#include "core/base/error.h"
#include "core/case.h"

void maze_file_print(const Case *cases, size_t count, GString *bytes);

/* Adds the file's cases, of which there is at least one, to an empty batch. */
bool maze_file_read(const char *path, Batch *batch, GError **error);
