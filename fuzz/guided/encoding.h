/*
 * A maze as a fuzzer's bytes: width, height and the number of markers, each marker's column and
 * row (all 16 bits, low byte first), then a bit for each square, each row in whole bytes.
 */
#pragma once

#include "gen/generate.h"

/* The most bytes that a maze of the recipe takes. */
size_t encoding_limit(const Recipe *recipe);

/* Returns the length, or 0 if the maze does not fit in `capacity`. */
size_t encoding_write(const Case *maze, uint8_t *bytes, size_t capacity);

/* Any bytes give a maze that is valid for the recipe's tier. Missing bytes are wall. */
void encoding_read(const Recipe *recipe, const uint8_t *bytes, size_t length, Draft *draft,
                   Arena *scratch);

/* Adds the maze that a file's bytes give, unless the file is missing or empty. */
void encoding_read_file(const Recipe *recipe, const char *path, Batch *batch);
