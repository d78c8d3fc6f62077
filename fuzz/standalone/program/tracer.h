/* Between the two parts of what is linked into a user's program. */
#pragma once

#include "fuzz/standalone/program/trace.h"

extern Trace *mazelab_trace;
