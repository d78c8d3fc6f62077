/* The file that brings cases to a worker: bit rows as they lie in memory, a shared grid once. */
#pragma once

#include "core/base/error.h"
#include "core/case.h"

bool maze_file_write(const char *path, const Case *cases, size_t count, GError **error);

/* Adds the file's cases, of which there is at least one, to an empty batch. */
bool maze_file_read(const char *path, Batch *batch, GError **error);
