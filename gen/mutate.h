/* Small random changes to a maze, for searches. The result is valid for the recipe's tier and size.
 */
#pragma once

#include "gen/generate.h"

/* Edits squares, runs, rows, rectangles, the size or the markers. */
void mutate_draft(const Recipe *recipe, Draft *draft, Random *random, Arena *scratch);

/* Flips a few squares of a valid draft, close to `focus`, and returns where. */
Point mutate_near(const Recipe *recipe, Draft *draft, Point focus, Random *random, Arena *scratch);

/* Copies a part of `donor` into the draft. */
void mutate_cross(const Recipe *recipe, Draft *draft, const Case *donor, Random *random,
                  Arena *scratch);
