/* The values of options, from text. */
#pragma once

#include "cli/options/options.h"

/* Stores the value where the option's table entry says. */
bool value_parse(const Option *option, const char *text, Options *options, GError **error);
