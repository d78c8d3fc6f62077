/* PNG pictures of mazes. Light is floor. */
#pragma once

#include "core/formats/format.h"

/*
 * A picture that mazelab draws is enlarged, and says so in a text chunk of this name:
 * "WIDTH HEIGHT SCALE", then "X Y" for each marker. It reads back as the maze that it shows.
 */
#define PICTURE_NOTE "mazelab"

/* Appends a PNG of the maze, with every field's route. */
void picture_print(const Problem *problem, const Case *maze, GString *bytes);
