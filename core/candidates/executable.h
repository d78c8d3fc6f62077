/* Whether a file is a program that this machine can start, told without running it. */
#pragma once

#include "core/base/error.h"

bool executable_check(const char *path, GError **error);
